//! A graph in any format. Nothing is solved, so this tries far more texts than `position` does.

#![no_main]

use cgt_core::game::Origin;
use cgt_core::registry;
use cgt_fuzz::{ORIGINS, accepted};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let game = registry::find("snort").unwrap();
    let read = |text: &str, origin: Origin<'_>| accepted(game.parse_from(text, origin));
    let mut graphs = Vec::new();
    for origin in ORIGINS {
        let graph = read(text, origin);
        if !text.contains('\r') {
            let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
            assert_eq!(read(&windows, origin), graph, "{origin:?}");
        }
        graphs.extend(graph);
    }
    graphs.dedup();
    for graph in graphs {
        graph.reading_note(text);
        assert_eq!(game.parse(&graph.to_string()).unwrap(), graph);
    }
});
