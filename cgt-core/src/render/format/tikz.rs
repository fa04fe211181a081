//! A scene as a LaTeX document.

use super::rounded;
use crate::render::layout::Point;
use crate::render::scene::{Align, Curve, Face, Ink, Label, Mark, Pen, Scene};

/// TeX's points to a pixel, which makes the usual label 10 points high.
const POINTS: f64 = 0.7;
/// TeX has no length of 16,384 points or more, and a PDF page should stay under 14,400.
const MAX_POINTS: f64 = 14_000.0;

/// `fix-cm` allows fonts of any size. The page is cropped by hand, since the `standalone` class is
/// not in every installation.
const HEAD: &str = r"\RequirePackage{fix-cm}
\documentclass{article}
\usepackage{tikz}
\begin{document}
\setbox0=\hbox{%
% The tikzpicture can be copied into any document that loads tikz.
";

const TAIL: &str = r"}
\ifdefined\pdfpagewidth \pdfpagewidth=\wd0 \pdfpageheight=\ht0
\else \pagewidth=\wd0 \pageheight=\ht0 \fi
\hoffset=-1in \voffset=-1in
\shipout\box0
\end{document}
";

pub(crate) fn write(scene: Scene) -> String {
    let size = scene.size();
    let scale = (MAX_POINTS / POINTS / size.x.max(size.y)).min(1.0);
    let sheet = scene.transformed(scale, Point::default()).on_paper(None);
    let options =
        format!("x={POINTS}pt, y=-{POINTS}pt, line cap=round, line join=round, inner sep=0pt");
    let mut lines = vec![format!(r"{HEAD}\begin{{tikzpicture}}[{options}]")];
    lines.extend(
        Ink::ALL.map(|ink| format!(r"\definecolor{{{}}}{{HTML}}{{{}}}", colour(ink), ink.hex())),
    );
    lines.extend(sheet.marks().iter().map(command));
    lines.push(format!("\\end{{tikzpicture}}%\n{TAIL}"));
    lines.join("\n")
}

fn colour(ink: Ink) -> String {
    format!("cgt{ink:?}")
}

fn length(pixels: f64) -> String {
    format!("{}pt", rounded(pixels * POINTS))
}

fn point(point: Point) -> String {
    format!("({},{})", rounded(point.x), rounded(point.y))
}

fn style(fill: Option<Ink>, pen: Option<Pen>) -> String {
    let mut options = Vec::from_iter(fill.map(|ink| format!("fill={}", colour(ink))));
    if let Some(pen) = pen {
        options.push(format!(
            "draw={}, line width={}",
            colour(pen.ink),
            length(pen.width)
        ));
        options.extend(
            pen.dashes()
                .map(|[on, off]| format!("dash pattern=on {} off {}", length(on), length(off))),
        );
    }
    options.join(", ")
}

fn command(mark: &Mark) -> String {
    let (options, path) = match *mark {
        Mark::Line(ref points, pen) => {
            let points: Vec<String> = points.iter().copied().map(point).collect();
            (style(None, Some(pen)), points.join(" -- "))
        }
        Mark::Curve(Curve(points), pen) => {
            let [a, b, c, d] = points.map(point);
            (
                style(None, Some(pen)),
                format!("{a} .. controls {b} and {c} .. {d}"),
            )
        }
        Mark::Disc {
            centre,
            radius,
            fill,
            outline,
        } => (
            style(Some(fill), outline),
            format!("{} circle[radius={}]", point(centre), length(radius)),
        ),
        Mark::Panel {
            corners: [low, high],
            radius,
            fill,
            outline,
        } => (
            format!(
                "{}, rounded corners={}",
                style(Some(fill), outline),
                length(radius)
            ),
            format!("{} rectangle {}", point(low), point(high)),
        ),
        Mark::Text(place, ref label, font) => {
            let anchor = match font.align {
                Align::Start => "base west",
                Align::Centre => "base",
                Align::End => "base east",
            };
            let face = match font.face {
                Face::Plain => "",
                Face::Bold => r"\bfseries\boldmath",
                Face::Fixed => r"\ttfamily",
            };
            let size = length(font.size);
            let options = format!(
                r"anchor={anchor}, text={}, font=\fontsize{{{size}}}{{{size}}}\selectfont{face}",
                colour(font.ink)
            );
            return format!(
                r"\node[{options}] at {} {{{}}};",
                point(place),
                contents(label)
            );
        }
    };
    format!(r"\path[{options}] {path};")
}

fn contents(label: &Label) -> String {
    let runs = label.runs().iter();
    runs.map(|run| {
        run.latex
            .as_ref()
            .map_or_else(|| latex_text(&run.text), |latex| format!("${latex}$"))
    })
    .collect()
}

/// Any text, as LaTeX that prints it. The result needs no package, and is all ASCII.
///
/// A character that LaTeX's own fonts lack is spelt by its code, as `[U+4E00]`.
///
/// ```
/// assert_eq!(cgt_core::render::latex_text("50% of {x|y}"), r"50\%\ of\ \{x\textbar{}y\}");
/// ```
pub fn latex_text(text: &str) -> String {
    let mut latex = String::new();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        let command = match character {
            '\\' => r"\textbackslash{}",
            '^' => r"\textasciicircum{}",
            '~' => r"\textasciitilde{}",
            '|' => r"\textbar{}",
            '<' => r"\textless{}",
            '>' => r"\textgreater{}",
            '"' => r"\texttt{\char34}",
            '`' => r"\`{}",
            '↑' => r"$\uparrow$",
            '↓' => r"$\downarrow$",
            '⇑' => r"$\Uparrow$",
            '⇓' => r"$\Downarrow$",
            '∗' => r"$\ast$",
            '±' => r"$\pm$",
            '−' => "$-$",
            '…' => r"\ldots{}",
            ' ' | '\t' | '\n' | '\r' => r"\ ",
            // Two of these in a row would be joined into another sign.
            '-' if characters.peek() == Some(&'-') => "-{}",
            '\'' if characters.peek() == Some(&'\'') => "'{}",
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => &format!(r"\{character}"),
            '!'..='~' => &character.to_string(),
            _ => &format!("{{[}}U+{:04X}]", u32::from(character)),
        };
        latex.push_str(command);
    }
    latex
}
