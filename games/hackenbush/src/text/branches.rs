//! Stalks, branches and named vertices: `LRRL`, `L(L;RL)`, `ee:Aeeee:A`.
//!
//! The text is a forest. Each edge leads from a *joint* to a new one, and joints with the same name
//! are one vertex. Nothing here recurses, since brackets may nest as deep as the text is long.

use std::fmt::{self, Write};
use std::ops::Range;

use cgt_core::game::graph;
use cgt_core::{Error, Result};
use foldhash::HashMap;

use super::COLOURS;
use crate::edge::{Colour, Edge, GROUND, first_floating};

const SEVERAL_STALKS: &str = "stalks that stand side by side are written like `(LR;RL)`";

pub(crate) fn parse(text: &str) -> Result<Vec<Edge>> {
    let mut forest = Forest::default();
    let mut at = 0;
    while let Some(character) = text[at..].chars().next() {
        let mut span = at..at + character.len_utf8();
        if character == ':' {
            let name;
            (name, span) = read_name(text, at)?;
            forest.name(name)
        } else {
            forest.read(character, at)
        }
        .map_err(|error| error.at(span.clone()))?;
        at = span.end;
    }
    forest.finish()
}

/// A note if a space stands inside a stalk whose letters are not all spaced out, as in `LR RL`.
pub(crate) fn reading_note(text: &str) -> Option<String> {
    let words = text.split_whitespace();
    let is_colour = |letter| Colour::from_letter(letter).is_some();
    let is_parted = (words.clone().zip(words.clone().skip(1))).any(|(lower, upper)| {
        let has_two = |word: &str| word.matches(is_colour).nth(1).is_some();
        lower.ends_with(is_colour)
            && upper.starts_with(is_colour)
            && (has_two(lower) || has_two(upper))
    });
    is_parted.then(|| format!("a space does not end a stalk, so the edges after it stand on those before; {SEVERAL_STALKS}"))
}

/// The name after the colon at `colon`, and the span of both.
fn read_name(text: &str, colon: usize) -> Result<(&str, Range<usize>)> {
    let rest = &text[colon + 1..];
    let found = match rest.chars().next() {
        Some('{') => (rest.find('}').filter(|&end| end > 1)).map(|end| (&rest[1..end], end + 1)),
        Some(letter) if letter.is_alphanumeric() => {
            Some((&rest[..letter.len_utf8()], letter.len_utf8()))
        }
        _ => None,
    };
    let (name, length) = found.ok_or_else(|| {
        Error::input("expected the name of a vertex after the colon")
            .at(colon..colon + 1)
            .with_hint("a name is one letter, as in `:A`, or a word in braces, as in `:{top}`")
    })?;
    Ok((name, colon..colon + 1 + length))
}

/// The text that has been read so far. Joint 0 is the ground.
#[derive(Default)]
struct Forest<'t> {
    /// Edges between joints.
    edges: Vec<Edge>,
    /// Where the letter of each edge stands.
    places: Vec<usize>,
    last_joint: u32,
    /// The joint that the next edge grows from.
    joint: u32,
    /// The joint and the place of each bracket that is open.
    forks: Vec<(u32, usize)>,
    names: HashMap<&'t str, u32>,
    /// Pairs of joints that have one name.
    joined: Vec<[u32; 2]>,
    after_bracket: bool,
    after_edge: bool,
    after_line: bool,
}

impl<'t> Forest<'t> {
    fn read(&mut self, character: char, at: usize) -> Result<()> {
        if character.is_whitespace() {
            let ends_line = matches!(character, '\n' | '\r');
            self.after_line |= ends_line && self.after_edge && self.forks.is_empty();
            return Ok(());
        }
        match character {
            // CGSuite may write a dot for a vertex.
            '.' => return Ok(()),
            '(' => {
                self.expect_joint()?;
                self.forks.push((self.joint, at));
            }
            ';' => {
                self.joint = match self.forks.last() {
                    Some(&(fork, _)) => fork,
                    None => self.new_joint(),
                };
            }
            ')' => {
                let unopened = || Error::input("this bracket was never opened");
                self.forks.pop().ok_or_else(unopened)?;
            }
            _ => self.grow(character, at)?,
        }
        self.after_bracket = character == ')';
        self.after_edge = character.is_alphabetic();
        self.after_line = false;
        Ok(())
    }

    fn grow(&mut self, letter: char, at: usize) -> Result<()> {
        let Some(colour) = Colour::from_letter(letter) else {
            let hint = if "|/,".contains(letter) {
                SEVERAL_STALKS
            } else {
                COLOURS
            };
            let message = format!("`{}` is not a colour", letter.escape_debug());
            return Err(Error::input(message).with_hint(hint));
        };
        self.expect_joint()?;
        if self.after_line {
            // Two lines could be one stalk or two, and their values differ.
            return Err(Error::input("a stalk is written on one line").with_hint(SEVERAL_STALKS));
        }
        let ends = [self.joint, self.new_joint()];
        self.edges.push(Edge { ends, colour });
        self.places.push(at);
        self.joint = ends[1];
        Ok(())
    }

    fn name(&mut self, name: &'t str) -> Result<()> {
        self.expect_joint()?;
        let first = *self.names.entry(name).or_insert(self.joint);
        self.joined.push([first, self.joint]);
        Ok(())
    }

    fn new_joint(&mut self) -> u32 {
        self.last_joint += 1;
        self.last_joint
    }

    fn expect_joint(&self) -> Result<()> {
        if self.after_bracket {
            return Err(Error::input("nothing can grow from a closing bracket")
                .with_hint("put every branch inside the brackets, like `L(L;RL)`"));
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Vec<Edge>> {
        if let Some(&(_, at)) = self.forks.last() {
            return Err(Error::input("this bracket is never closed").at(at..at + 1));
        }
        let vertices = graph::components(self.last_joint as usize + 1, self.joined);
        for edge in &mut self.edges {
            edge.ends = edge.ends.map(|joint| vertices[joint as usize]);
        }
        if let Some(index) = first_floating(&self.edges) {
            let at = self.places[index];
            return Err(
                Error::input(format!("edge {} does not reach the ground", index + 1))
                    .at(at..at + 1)
                    .with_hint(SEVERAL_STALKS),
            );
        }
        Ok(self.edges)
    }
}

/// A joint of the text that is being written.
struct Joint {
    vertex: u32,
    /// The joint that it grows from and the colour of that edge, unless it starts a new tree.
    stem: Option<(usize, Colour)>,
    branches: usize,
}

/// Lays the edges out as a forest that has them in the same order, so that `edge 3` is always the
/// third letter.
fn lay_out(edges: &[Edge]) -> Vec<Joint> {
    let joint = |vertex, stem| Joint {
        vertex,
        stem,
        branches: 0,
    };
    let mut joints = vec![joint(GROUND, None)];
    let mut path = vec![0];
    for &Edge {
        ends: [from, to],
        colour,
    } in edges
    {
        while path.pop_if(|&mut top| joints[top].vertex != from).is_some() {}
        if path.is_empty() {
            path.push(joints.len());
            joints.push(joint(from, None));
        }
        let foot = path[path.len() - 1];
        joints[foot].branches += 1;
        path.push(joints.len());
        joints.push(joint(to, Some((foot, colour))));
    }
    joints
}

/// Writes edges whose vertices are numbered as they first appear.
pub(crate) fn write(edges: &[Edge], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let joints = lay_out(edges);
    let mut counts = vec![0usize; joints.len()];
    for joint in &joints {
        counts[joint.vertex as usize] += 1;
    }
    let named: Vec<usize> = (0..counts.len())
        .filter(|&vertex| counts[vertex] > 1)
        .collect();
    let closing = |joint: usize| if joints[joint].branches > 1 { ")" } else { "" };

    let mut path: Vec<usize> = Vec::new();
    for (index, joint) in joints.iter().enumerate() {
        let foot = joint.stem.map(|(foot, _)| foot);
        let mut is_sibling = false;
        while let Some(left) = path.pop_if(|&mut top| Some(top) != foot) {
            f.write_str(closing(left))?;
            is_sibling = true;
        }
        f.write_str(if is_sibling { ";" } else { "" })?;
        if let Some((_, colour)) = joint.stem {
            // Small letters set the colours apart from the names.
            let letter = colour.letter();
            f.write_char(if named.is_empty() {
                letter
            } else {
                letter.to_ascii_lowercase()
            })?;
        }
        match named.binary_search(&(joint.vertex as usize)) {
            Ok(number @ 0..26) => write!(f, ":{}", char::from(b'A' + number as u8))?,
            Ok(number) => write!(f, ":{{{}}}", number + 1)?,
            Err(_) => {}
        }
        f.write_str(if joint.branches > 1 { "(" } else { "" })?;
        path.push(index);
    }
    path.into_iter()
        .try_for_each(|joint| f.write_str(closing(joint)))
}
