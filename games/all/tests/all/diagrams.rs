//! Every game can be played and edited by clicks, with no code of its own for that.

use cgt_core::Player;
use cgt_core::diagram::Diagram;
use cgt_core::registry::{self, Position};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;
use serde_json::{Value as Json, json};

fn diagram(position: &Position) -> Diagram {
    Diagram::new(position, position.picture()).unwrap()
}

fn read(game: &str, text: &str) -> Position {
    registry::find(game).unwrap().parse(text).unwrap()
}

fn examples() -> impl Iterator<Item = Position> {
    let games = registry::games().unwrap().into_iter();
    games.flat_map(|game| game.examples().iter().map(|text| game.parse(text).unwrap()))
}

/// The names of the targets, without what they hold.
fn names(diagram: &Diagram) -> Vec<String> {
    let name = |it: &Json| {
        it["name"]
            .as_str()
            .unwrap()
            .split(',')
            .next()
            .unwrap()
            .into()
    };
    json!(diagram)["targets"]
        .as_array()
        .unwrap()
        .iter()
        .map(name)
        .collect()
}

#[test]
fn every_move_but_a_pass_has_clicks() {
    let (mut rng, mut seen) = (Pcg64::seed_from_u64(1), 0);
    for mut position in examples() {
        for player in Player::BOTH.into_iter().cycle().take(6) {
            let moves = Vec::from_iter(position.moves(player));
            for (mv, runs) in moves.iter().zip(diagram(&position).clicks(player, &moves)) {
                assert_eq!(
                    runs.is_empty(),
                    *mv.after() == position,
                    "{position:?} {mv:?}"
                );
                seen += 1;
            }
            position = moves
                .choose(&mut rng)
                .map_or(position, |mv| mv.after().clone());
        }
    }
    assert!(seen > 1000);
}

#[test]
fn clicks_are_on_what_the_move_touches() {
    for (game, text, name, expected) in [
        ("clobber", "xxo", "b1-c1", "b1 > c1"),
        ("domineering", "2x2", "b1-b2", "b1 > b2; b2 > b1"),
        ("amazons", "x..", "a1-c1/a1", "a1 > c1 > a1"),
        ("toppling-dominoes", "rlr", "b1 left", "b1"),
        (
            "nim",
            "3,3",
            "take 1 from heap 2",
            "counter 3 of heap 2; heap 2",
        ),
        (
            "nim",
            "100",
            "take 2 from heap 1",
            "counter 99 of heap 1; heap 1",
        ),
        ("nim", "100", "take 50 from heap 1", "heap 1"),
        (
            "grundy",
            "7,7",
            "split heap 2 into 2+5",
            "counter 6 of heap 2; heap 2",
        ),
        (
            "octal",
            "0.77:5,5",
            "take 2 from heap 1 and split 1+2",
            "counter 4 of heap 1; heap 1",
        ),
        (
            "wythoff",
            "2,3",
            "take 1 from both",
            "counter 2 of heap 1 > counter 3 of heap 2; heap 1 > heap 2",
        ),
        ("snort", "5-7,7-9", "v7", "vertex v7"),
        ("arc-kayles", "5-7,7-9", "7-9", "edge 7-9"),
        ("hackenbush", "RL(R;L)", "edge 4", "edge e4"),
        ("hackenbush", "0-1:R,0-1:L", "0-1#2", "edge 0-1#2"),
    ] {
        let position = read(game, text);
        let (diagram, mv) = (diagram(&position), position.find_move(Player::Left, name));
        let (names, runs) = (
            names(&diagram),
            diagram.clicks(Player::Left, &[mv.unwrap()]),
        );
        let run = |run: &Vec<usize>| Vec::from_iter(run.iter().map(|&it| &*names[it])).join(" > ");
        assert_eq!(Vec::from_iter(runs[0].iter().map(run)).join("; "), expected);
    }
}

#[test]
fn edits_give_the_position_that_was_drawn() {
    for (game, text, tool, clicks, expected) in [
        ("clobber", "xo.", "Change", &["a1"][..], Ok("oo.")),
        ("clobber", "xo.", "Change", &["b1"], Ok("x..")),
        ("domineering", "1x2", "Change", &["b1"], Ok(".#")),
        ("domineering", "1x2", "Add row", &[], Ok("..|..")),
        (
            "domineering",
            "1x2",
            "Remove row",
            &[],
            Err("cannot be used"),
        ),
        ("toppling-dominoes", "lr", "Add column", &[], Ok("lrl")),
        (
            "toppling-dominoes",
            "lr",
            "Add row",
            &[],
            Err("cannot be used"),
        ),
        (
            "rewrite",
            "xo>.x: xo|ox",
            "Remove column",
            &[],
            Ok("xo>.x: x|o"),
        ),
        (
            "fox-and-geese",
            "x..|...|..o",
            "Move",
            &["c3", "b2"],
            Ok("x..|.o.|..."),
        ),
        (
            "fox-and-geese",
            "x..|...|..o",
            "Change",
            &["c3"],
            Err("fox"),
        ),
        ("nim", "3,4", "Add", &["heap 2"], Ok("3,5")),
        (
            "nim",
            "18446744073709551615",
            "Add",
            &["heap 1"],
            Err("changes nothing"),
        ),
        (
            "octal",
            "0.77:5",
            "Take",
            &["counter 3 of heap 1"],
            Ok("0.77:2"),
        ),
        ("octal", "0.77:5", "Add heap", &[], Ok("0.77:5,1")),
        ("wythoff", "3,4", "Add heap", &[], Err("cannot be used")),
        (
            "snort",
            "path(3)",
            "Join",
            &["vertex v2", "vertex v0"],
            Ok("0-1,0-2,1-2"),
        ),
        (
            "snort",
            "path(3)",
            "Join",
            &["vertex v1", "vertex v0"],
            Ok("1-2,0"),
        ),
        (
            "snort",
            "path(3)",
            "Colour",
            &["vertex v1"],
            Ok("0-1,1-2,1:L"),
        ),
        ("snort", "path(3)", "Erase", &["vertex v0"], Ok("1-2")),
        ("snort", ".", "Add vertex", &[], Ok("0")),
        ("node-kayles", "4-9", "Grow", &["vertex v4"], Ok("4-9,4-10")),
        (
            "node-kayles",
            "4-9",
            "Colour",
            &["vertex v4"],
            Err("cannot be used"),
        ),
        ("hackenbush", "LR", "Colour", &["edge e2"], Ok("LE")),
        ("hackenbush", "LR", "Grow", &["joint 2"], Ok("LRL")),
        (
            "hackenbush",
            "LR",
            "Join",
            &["joint 2", "the ground"],
            Ok("0-1:L,1-2:R,2-0:L"),
        ),
        ("hackenbush", "LRE", "Erase", &["edge e2"], Ok("L")),
        ("hackenbush", "0", "Grow", &["the ground"], Ok("L")),
        (
            "domineering",
            "40x40",
            "Add row",
            &[],
            Err("cannot be used"),
        ),
    ] {
        let diagram = diagram(&read(game, text));
        let names = names(&diagram);
        let click = |name| names.iter().position(|it| it == name).unwrap();
        match (
            diagram.edit(tool, &Vec::from_iter(clicks.iter().map(click))),
            expected,
        ) {
            (Ok(edited), Ok(expected)) => assert_eq!(edited.to_string(), expected),
            (Err(error), Err(words)) if error.message().contains(words) => {}
            (edited, _) => panic!("{game} {text} {tool}: {edited:?}"),
        }
    }
}

#[test]
fn every_example_can_be_edited_again_and_again() {
    let mut rng = Pcg64::seed_from_u64(2);
    for example in examples() {
        let (mut position, mut changes) = (example.clone(), 0);
        for _ in 0..20 {
            let diagram = diagram(&position);
            let tool = json!(diagram.tools().choose(&mut rng));
            let name = tool["name"]
                .as_str()
                .unwrap_or_else(|| panic!("{position:?} has no tool"));
            let targets: Vec<usize> = serde_json::from_value(tool["targets"].clone()).unwrap();
            let clicks = (0..tool["clicks"].as_u64().unwrap()).map(|_| targets.choose(&mut rng));
            if let Ok(edited) = diagram.edit(name, &Vec::from_iter(clicks.flatten().copied())) {
                changes += usize::from(edited != position);
                position = edited;
            }
        }
        assert!(changes >= 3, "{example:?}");
    }
}
