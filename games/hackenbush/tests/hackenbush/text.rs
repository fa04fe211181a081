//! Reading and writing pictures, and naming their moves.

use cgt_core::{Game, Player, Store};
use cgt_hackenbush::Hackenbush;
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::{picture, random_graph, value};

#[test]
fn one_picture_has_many_spellings() {
    for (text, written) in [
        ("b r\tg \r\n\r\n", "LRE"),
        ("l(l;\n  rl)", "L(L;RL)"),
        ("L((L);(R;E))", "L(L;R;E)"),
        (".l.r.", "LR"),
        ("ee:{top}eeee:{top}", "ee:Aeeee:A"),
        ("e:ae:A", "EE"),
        ("e:{a}e:a", "e:Ae:A"),
        ("(l:A:B;r:A;e:B)", "(l:A;r:A;e:A)"),
        ("0-7:b 7-7:g\n7-2-0:r", "0-7:L,7-7:E,7-2:R,2-0:R"),
        (".", "0"),
        ("0", "0"),
    ] {
        assert_eq!(picture(text).to_string(), written);
        assert_eq!(picture(written), picture(text));
    }
}

#[test]
fn any_graph_can_be_written_with_named_vertices() {
    let store = Store::new();
    let mut random = Pcg64::seed_from_u64(2);
    for size in (1..60).cycle().take(300) {
        let list = random_graph(&mut random, size, size / 2, "E");
        let (branches, _) = picture(&list).normalize();
        assert_eq!(picture(&branches.to_string()), branches, "{list}");
        assert_eq!(value(&store, &branches.to_string()), value(&store, &list));
    }
}

#[test]
fn errors_point_at_the_place() {
    for (text, span, message) in [
        ("LRX", 2..3, "`X` is not a colour"),
        ("LRé", 2..4, "not a colour"),
        ("L(L;R", 1..2, "never closed"),
        ("LL)", 2..3, "never opened"),
        ("L(L;R)R", 6..7, "closing bracket"),
        ("LR;RL", 3..4, "edge 3 does not reach the ground"),
        ("LR\nRL", 3..4, "one line"),
        ("LR:", 2..3, "name of a vertex"),
        ("LR:{top", 2..3, "name of a vertex"),
        (
            "0-1:L,2-3:R",
            6..11,
            "the edge 2-3 does not reach the ground",
        ),
        ("0-1:L,1-2", 6..9, "no colour"),
        ("0-1:X", 4..5, "`X` is not a colour"),
        ("0-1:L,3", 6..7, "expected an edge"),
    ] {
        let error = Hackenbush::parse(text).unwrap_err();
        assert_eq!(error.span(), Some(span), "{text}");
        assert!(error.message().contains(message), "{text}: {error}");
    }
}

#[test]
fn moves_keep_the_coordinates_of_the_text() {
    let moves = |text| {
        let picture = picture(text);
        let describe = |edge| {
            let name = picture.move_name(Player::Left, edge);
            assert_eq!(picture.find_move(Player::Left, &name), Some(edge));
            format!("{name} -> {}", picture.play(Player::Left, edge))
        };
        picture
            .moves(Player::Left)
            .map(describe)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        moves("L(E;RL)"),
        ["edge 1 -> 0", "edge 2 -> LRL", "edge 4 -> L(E;R)"]
    );
    assert_eq!(moves(":ARLR:A"), ["edge 2 -> :Ar;r:A"]);
    assert_eq!(
        moves("0-9:R,9-4:L,4-9:E"),
        ["9-4 -> 0-9:R,4-9:E", "4-9#2 -> 0-9:R,9-4:L"]
    );
}

#[test]
fn measures_count_the_ground_as_one_vertex() {
    let measure = |text: &str| -> Vec<_> {
        let picture: Hackenbush = text.parse().unwrap();
        let measures = Hackenbush::measures();
        measures
            .iter()
            .map(|measure| measure.of(&picture))
            .collect()
    };
    // The vertices, the edges, the greatest degree, and whether it is a tree.
    assert_eq!(measure("L(L;RL)"), [5, 4, 3, 1]);
    assert_eq!(measure("0-1:L,0-1:R,1-1:E"), [2, 3, 4, 0]);
    assert_eq!(measure("0"), [1, 0, 0, 1]);
}
