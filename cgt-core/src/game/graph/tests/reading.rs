//! Named graphs, and texts as networkx, Graphviz and nauty write them.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{Graph, Marks, graph, with_edges};
use crate::game::Origin;
use crate::{ErrorKind, Result};

const PATH: &str = "0-1,1-2,2-3";

/// A text in a file of this name, which is a line of a list if the name is `line`, or typed if it is empty.
fn read(name: &str, text: &str) -> Result<Graph> {
    let origin = match name {
        "" => Origin::Typed,
        "line" => Origin::Line,
        name => Origin::File(name),
    };
    Graph::parse_foreign(text, origin, Marks::Allowed)
        .unwrap_or_else(|| Graph::parse(text, Marks::Allowed))
}

#[test]
fn named_graphs_have_their_usual_numbering() {
    for (text, expected) in [
        ("path(0)", "."),
        ("path(1)", "0"),
        ("Path ( 4 )", PATH),
        ("cycle(1)", "0"),
        ("cycle(2)", "0-1"),
        ("cycle(4)", "0-1,0-3,1-2,2-3"),
        ("star(0)", "0"),
        ("star(2)", "0-1,0-2"),
        ("complete(3)", "0-1,0-2,1-2"),
        ("bipartite(2,2)", "0-2,0-3,1-2,1-3"),
        ("grid(2,3)", "0-1,0-3,1-2,1-4,2-5,3-4,4-5"),
        ("grid(3,0)", "."),
        ("petersen(4,2)", "0-1,0-3,0-4,1-2,1-5,2-3,2-6,3-7,4-6,5-7"),
        ("path(2) + path(2),1-2", PATH),
        ("3:R path(2) path(2)", "0-1,2-3,3:R"),
    ] {
        assert_eq!(graph(text).to_string(), expected, "{text}");
    }
    let attacks = |a: u32, b: u32| {
        let (rows, columns) = ((a / 5).abs_diff(b / 5), (a % 5).abs_diff(b % 5));
        rows == 0 || columns == 0 || rows == columns
    };
    assert_eq!(graph("queens(3,5)"), with_edges(15, attacks));
}

#[test]
fn every_format_gives_the_same_path() {
    for (name, text) in [
        ("", "g6:Ch"),
        ("", "s6::Cdv"),
        ("", "g6:~??Ch"),
        ("", "g6:Bg,2-3"),
        ("", "graph { 0 -- 1 -- 2 -- 3 }"),
        ("line", "Ch"),
        ("line", ":Cdv"),
        ("line", "path(4)"),
        ("line", PATH),
        ("-", ">>graph6<<Ch"),
        ("a.s6", ">>sparse6<<:Cdv"),
        ("a.g6", PATH),
        (
            "a.dot",
            "strict graph {\n0;\n1;\n2;\n3;\n0 -- 1 [weight=2];\n1 -- 2;\n2 -- 3;\n}",
        ),
        (
            "a.dot",
            "graph G1 {\r\n0--1;\r\n1--2;\r\n2--3;\r\n3--2\r\n}",
        ),
        (
            "a.gv",
            "/* a */ DiGraph \"g\" { rankdir=LR node [label=<<b>}</b>>] // b\n 1:p:n -> {0, \"2\"} 2->3 }",
        ),
        (
            "a.gv",
            "graph { subgraph s { 0 } 1 -- subgraph s { 2 } \"\" + \"2\" -- \"\\\n3\" }",
        ),
        (
            "a.edgelist",
            "0 1 {}\n1 2 {'weight': 2, 'color': '#f00'}\n2 3 {}",
        ),
        (
            "a.EdgeList",
            "# a path\n0 1 0.5\r\n\r\n1\t2\t-1e-3\r2 3 # the end",
        ),
        ("a.edgelist", "source,target\n0,1,{}\n1,2,{}\n2,3,{}"),
        ("a.csv", ",source,target\n0,2,3\n1,1,0\n2,2,1"),
        (
            "a.csv",
            "\"\",\"from\",\"to\"\n\"1\",2,3\n\"2\",1,0\n\"3\",2,1",
        ),
        (
            "a.csv",
            "Weight;Label;Target;Source\n0,5;;0;1\n1;a b;1;2\n2;c;2;3",
        ),
        ("-", "source\ttarget\ttype\nsource\tb\tx\nb\tc d\nc d\te\tx"),
        ("a.txt", "id  from  to\n7  0  1\n8  1  2\n9  2  3"),
        ("a.edgelist", "0 1\n2 3\n2 1"),
        ("a.edgelist", "source target\ntarget x\nx y"),
        (
            "a.edgelist",
            "(0, 0) (1, 0) {}\n(1, 0) (1, 1) {}\n(1, 1) (0, 1) {}",
        ),
        ("a.edgelist", "New York,Boston\nBoston,Salem\nSalem,Lynn"),
        ("a.edgelist", "4 3\n0 1  1 2  2 3"),
        ("a.edgelist", PATH),
        ("a.edgelist", "0,1,0-1-2-3"),
        ("a.edgelist", "0 1 -2\n1 2 -3\n2 3 -4"),
        ("-", "0 1 {}\n1 2 {}\n2 3 {}"),
        ("-", "Graph 1, order 4.\n4 3\n0 1  1 2  2 3"),
    ] {
        assert_eq!(read(name, text), Ok(graph(PATH)), "{name}: {text}");
    }
    assert_eq!(read("line", "Graph{"), read("", "g6:Graph{"));
    assert_eq!(read("", "g6:D^{").unwrap().edge_count(), 9);
    assert_eq!(read("", "g6:@"), Ok(graph("0")));
    assert_eq!(read("", "g6:?"), Ok(graph(".")));
    assert_eq!(read("", "graph { 7; 30 -- 5 }"), Ok(graph("5-30,7")));
}

#[test]
fn errors_point_at_the_place() {
    for (name, text, place, words) in [
        ("", "0-1,cylce(5)", "cylce", "did you mean `cycle`"),
        ("", "wheel(5)", "wheel", "petersen(5,2)"),
        ("", "0-1,a-b", "a", "number of a vertex"),
        ("", "path", "", "expected `(`"),
        ("", "path(-1)", "-", "whole number"),
        ("", "grid(3x4)", "x", "grid(3,5)"),
        ("", "grid(3)", "grid(3)", "two numbers"),
        ("", "petersen(5,5)", "petersen(5,5)", "from 1 to n - 1"),
        ("", "path(2)+0-1", "0", "named graph after"),
        ("", "D^{", "D^{", "`g6:`"),
        ("a.edgelist", "0 -> 1", "0 -> 1", "no sign"),
        (
            "-",
            "Graph 1, order 2.\n0 : 1;\n1 : 0;",
            "Graph 1, order 2.",
            "`-e`",
        ),
        ("", "g6:Chh", "Chh", "has 2 characters"),
        ("", "g6:C1", "1", "only the characters"),
        ("", "g6:Bh", "Bh", "spare bits"),
        ("", "g6:~~?????Ch", "~~?????Ch", "too long a number"),
        ("", "g6:~?", "~?", "ends within"),
        ("line", "&CEYG", "&", "digraph6"),
        ("line", ":@^", "@^", "no loops"),
        ("a.g6", "Ch\nD^{", "D", "search GAME --from"),
        ("a.dot", "graph { a -- a }", "--", "no loops"),
        ("a.dot", "graph { a -- }", "}", "a vertex"),
        ("a.dot", "graph { a - b }", "-", "a -- b"),
        ("a.dot", "graph { \"a }", "\"", "never closed"),
        (
            "a.dot",
            "graph { a } digraph { b }",
            "digraph",
            "second graph",
        ),
        ("a.dot", "tree { a }", "tree", "`graph`"),
        ("a.edgelist", "0 1\n2 2", "2 2", "no loops"),
        ("a.edgelist", "0 1\n2", "2", "two vertices"),
        ("a.edgelist", "a b {}\nb c d {}", "b c d", "has a space"),
        ("a.edgelist", "my edges\n0 1\n1 2", "my edges", "header"),
        ("a.csv", "my edges,\nfrom,to\na,b", "from,to", "title"),
        ("a.csv", "from,to\n0,1\nFrom,To\n1,2", "From,To", "repeated"),
        ("a.txt", "from to\n1 2 3", "1 2 3", "more columns"),
        ("a.csv", "id,from,to\n1,,3", "1,,3", "two vertices"),
        ("a.dot", "graph { a — b }", "—", "a -- b"),
        ("a.dot", "graph { a–b }", "–", "a -- b"),
    ] {
        let error = read(name, text).unwrap_err();
        assert_eq!(&text[error.span().unwrap()], place, "{text}: {error}");
        assert!(error.to_string().contains(words), "{text}: {error}");
    }
    let marked = Graph::parse_foreign("g6:Ch,3:L", Origin::Typed, Marks::Refused);
    assert_eq!(marked.unwrap().unwrap_err().span(), Some(8..9));
}

#[test]
fn graphs_past_the_limits_are_refused() {
    let nested = format!("graph {}", "{".repeat(100_000));
    for text in [
        "path(99999999999999999999)",
        "grid(70000,70000)",
        "complete(5000)",
        "s6:~~~~~~~~",
        &nested,
    ] {
        assert_eq!(read("", text).unwrap_err().kind(), ErrorKind::SizeLimit);
    }
}

#[test]
fn notes_say_how_a_text_was_read() {
    for (name, text, words) in [
        ("a.dot", "graph { b -- a }", Some("0 is \"b\", 1 is \"a\"")),
        ("a.dot", "digraph { 0 -> 1 }", Some("directions")),
        ("a.dot", "graph { 0 1 }", None),
        ("a.edgelist", "x y", Some("0 is \"x\"")),
        ("a.edgelist", "0 1\n2 3", None),
        ("a.edgelist", "3 2\n0 1\n1 2", Some("the edge 3-2")),
        ("a.edgelist", "4 1\n1 4", Some("the edge 4-1")),
        ("a.txt", "0 1\n2 3", Some("lone vertices")),
        ("", "path(5),5:L", Some("0 to 4")),
        ("", "path(5),4:L,4-5,5:R", None),
        ("line", "Ch", None),
    ] {
        let note = read(name, text).unwrap().reading_note(text);
        assert_eq!(note.is_some(), words.is_some(), "{text}: {note:?}");
        assert!(
            note.unwrap_or_default().contains(words.unwrap_or_default()),
            "{text}"
        );
    }
}

#[test]
fn damaged_text_is_read_or_pointed_at() {
    let mut random = Pcg64::seed_from_u64(7);
    let pieces: Vec<char> = "09-:,;+()^{}<>[]\"'\\/*#~?&= \t\r\né\u{a0}–"
        .chars()
        .collect();
    let mut refused = 0;
    for (name, text) in [
        ("", "grid(2,3)+star(2),0-7,1:L"),
        ("a.g6", ">>graph6<<D^{,1:R"),
        ("line", ":Fa@x^"),
        (
            "a.dot",
            "graph { /* c */ \"a\" + \"b\":p -- {c d} [label=<x>] }",
        ),
        ("a.edgelist", "(0, 1) (1, 1) {}\n\"a b\",c,2 # d"),
        ("a.edgelist", "Graph 1, order 4.\n4 3\n0 1  1 2  2 3"),
    ] {
        for _ in 0..1000 {
            let mut damaged: Vec<char> = text.chars().collect();
            for _ in 0..random.random_range(1..4) {
                let at = random.random_range(0..damaged.len());
                let count = random.random_range(0..3);
                damaged.splice(at..=at, pieces.sample(&mut random, count).copied());
            }
            let damaged = String::from_iter(damaged);
            match read(name, &damaged) {
                Ok(read) => assert!(
                    read.reading_note(&damaged)
                        .is_none_or(|note| !note.contains('\n'))
                ),
                Err(error) => {
                    assert!(
                        damaged.get(error.span().unwrap()).is_some(),
                        "{damaged}: {error:?}"
                    );
                    refused += 1;
                }
            }
        }
    }
    assert!((3000..6000).contains(&refused), "{refused}");
}
