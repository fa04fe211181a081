//! The signs of each notation.

use super::Notation;

/// The most slashes in a row. More are harder to count than braces are.
pub(super) const MAX_BARS: usize = 3;

/// The text before and after something.
pub(super) type Brackets = [&'static str; 2];

/// A pair of signs is for the positive case and then the negative one.
pub(super) struct Symbols {
    pub open: &'static str,
    pub close: &'static str,
    pub bars: [&'static str; MAX_BARS],
    pub star: &'static str,
    pub arrow: [&'static str; 2],
    pub double_arrow: [&'static str; 2],
    pub power: Brackets,
    pub series: Brackets,
    pub plus_minus: &'static str,
    pub tiny: [&'static str; 2],
    pub tiny_end: &'static str,
    pub ellipsis: &'static str,
    pub note: Brackets,
    /// Round the name of a loopy value.
    pub word: Brackets,
    pub and: &'static str,
}

const ASCII: Symbols = Symbols {
    open: "{",
    close: "}",
    bars: ["|", "||", "|||"],
    star: "*",
    arrow: ["^", "v"],
    double_arrow: ["^^", "vv"],
    power: ["<", ">"],
    series: ["[", "]"],
    plus_minus: "+-",
    tiny: ["Tiny(", "Miny("],
    tiny_end: ")",
    ellipsis: "...",
    note: [" (", ")"],
    word: ["", ""],
    and: " & ",
};

const PLAIN: Symbols = Symbols {
    double_arrow: ["^2", "v2"],
    ..ASCII
};

const UNICODE: Symbols = Symbols {
    star: "∗",
    arrow: ["↑", "↓"],
    double_arrow: ["⇑", "⇓"],
    plus_minus: "±",
    ellipsis: "…",
    ..ASCII
};

// The braces round a sign stop LaTeX from spacing it as a relation or an operator.
const LATEX: Symbols = Symbols {
    open: r"\{",
    close: r"\}",
    bars: [r" \mid ", r" \parallel ", r" \mathrel{|\!|\!|} "],
    star: r"{\ast}",
    arrow: [r"{\uparrow}", r"{\downarrow}"],
    double_arrow: [r"{\Uparrow}", r"{\Downarrow}"],
    power: ["^{", "}"],
    series: ["^{[", "]}"],
    plus_minus: r"{\pm}",
    tiny: ["{+}_{", "{-}_{"],
    tiny_end: "}",
    ellipsis: r"\ldots",
    note: [r"\ \mbox{(", ")}"],
    word: [r"\mathbf{", "}"],
    and: r" \mathbin{\&} ",
};

impl Notation {
    pub(crate) fn star(self) -> &'static str {
        self.symbols().star
    }

    /// Writes a name such as `on` or `pass`.
    pub(crate) fn word(self, word: &str) -> String {
        let [open, close] = self.symbols().word;
        [open, word, close].concat()
    }

    pub(crate) fn ellipsis(self) -> &'static str {
        self.symbols().ellipsis
    }

    /// What follows the start and the ellipsis of a text of this length that is cut short.
    pub(crate) fn cut_note(self, length: u64) -> String {
        let [open, close] = self.symbols().note;
        format!("{open}cut short: {}{close}", super::characters(length))
    }

    pub(super) fn symbols(self) -> &'static Symbols {
        match self {
            Self::Ascii => &ASCII,
            Self::Unicode => &UNICODE,
            Self::Latex => &LATEX,
            Self::Plain => &PLAIN,
        }
    }
}
