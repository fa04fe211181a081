//! A search: its game, its condition, its score and its size on four lines. Without a size, the
//! other lines are its list.

#![no_main]

use cgt_core::Result;
use cgt_core::research::{Destination, Hit, Merge, Query, Search, Settings};
use cgt_fuzz::{accepted, limits, must_hold};

fn search([game, condition, score, size]: [&str; 4], list: Vec<String>) -> Result<Search> {
    let mut query = match size {
        "" => Query::of_list(game),
        _ => Query::new(game, size),
    };
    if !condition.is_empty() {
        query = query.filter(condition);
    }
    if !score.is_empty() {
        query = query.maximize(score, 3);
    }
    match size {
        "" => Search::of_list(query, "the list", list.into_iter().map(Ok)),
        _ => Search::new(query),
    }
}

fn run(search: Search) -> Result<Vec<Hit>> {
    let mut hits = Vec::new();
    search.run(&Settings::new().limits(limits()).threads(1), |batch| {
        hits.extend_from_slice(batch);
        Ok(())
    })?;
    Ok(hits)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let lines = Vec::from_iter(text.lines());
    let Some((&query, list)) = lines.split_first_chunk() else {
        return;
    };
    let with_ends = |end| {
        search(
            query,
            list.iter().map(|line| format!("{line}{end}")).collect(),
        )
    };
    let Some(hits) = accepted(with_ends("").and_then(run)) else {
        return;
    };
    // A result file has the same hits, when it is resumed with other line ends and when it is merged.
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hits");
    must_hold(|| {
        for end in ["", "\r\n"] {
            let saved = with_ends(end)?.save_to(Destination::Resume(path.clone()));
            assert_eq!(run(saved)?, hits);
        }
        let mut merged = Vec::new();
        Merge::open(&[&path], limits())?.run(None, |batch| {
            merged.extend_from_slice(batch);
            Ok(())
        })?;
        assert_eq!(merged, hits);
        Ok(())
    });
});
