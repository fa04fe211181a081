//! Stored result files, whole, cut short at every byte, and spoiled at random.

use std::fs;
use std::path::Path;

use cgt_core::research::{Destination, Hit, Merge, Query, Search, Settings, Shard};
use cgt_core::{ErrorKind, Limits, Result};
use rand::{RngExt, SeedableRng};

/// Files of format versions 1 and 2, each with a mark part of the way through. They also pin down the
/// order of positions, samples and shards, and the hash of a list, on which resuming rests.
fn fixtures() -> [(&'static str, Query); 3] {
    let query = Query::new("domineering", "3x3");
    [
        (
            include_str!("fixtures/sample-v1.jsonl"),
            query.clone().filter("g != 0").sample(12, 7),
        ),
        (
            include_str!("fixtures/top-v1.jsonl"),
            query.maximize("temperature(g)", 3).distinct(),
        ),
        (
            include_str!("fixtures/list-v2.jsonl"),
            Query::of_list("domineering")
                .maximize("temperature(g)", 3)
                .distinct(),
        ),
    ]
}

fn prepare(query: &Query) -> Result<Search> {
    let list = ["2x2", "", "3x3", "..#|...", "2x3", "#..|...", "1x4"].map(|line| Ok(line.into()));
    Search::of_list(query.clone(), "list", list).or_else(|_| Search::new(query.clone()))
}

fn search(search: Search) -> Result<Vec<Hit>> {
    let mut all = Vec::new();
    search.run(&Settings::new().threads(1), |hits| {
        all.extend_from_slice(hits);
        Ok(())
    })?;
    Ok(all)
}

fn resume(query: &Query, file: &Path) -> Result<Vec<Hit>> {
    search(prepare(query)?.save_to(Destination::Resume(file.into())))
}

fn merge(files: &[&Path]) -> Result<Vec<Hit>> {
    let mut all = Vec::new();
    Merge::open(files, Limits::new())?.run(None, |hits| {
        all.extend_from_slice(hits);
        Ok(())
    })?;
    Ok(all)
}

fn unbroken(query: &Query) -> Vec<Hit> {
    search(prepare(query).unwrap()).unwrap()
}

#[test]
fn stored_files_are_read_also_as_an_editor_saves_them() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (text, query) in fixtures() {
        let windows = format!("\u{feff}{}\r\n", text.replace('\n', " \r\n"));
        for text in [
            text,
            text.trim_end(),
            &windows,
            &text.replace("\":", "\": "),
        ] {
            fs::write(&file, text).unwrap();
            assert_eq!(merge(&[file.path()]).unwrap(), unbroken(&query));
            assert_eq!(resume(&query, file.path()).unwrap(), unbroken(&query));
        }
        fs::write(&file, text.replacen("\"version\":", "\"version\":9", 1)).unwrap();
        assert!(
            merge(&[file.path()])
                .unwrap_err()
                .message()
                .contains("version 9")
        );
        // This is one line that begins like a header, but no search that has yet to start.
        fs::write(&file, text.replace('\n', "\r")).unwrap();
        assert!(resume(&query, file.path()).is_err());
    }
}

#[test]
fn a_stored_shard_fits_a_new_one() {
    let folder = tempfile::tempdir().unwrap();
    let (old, new) = (folder.path().join("old"), folder.path().join("new"));
    let query = Query::new("clobber", "2x2").filter("g != 0");
    fs::write(&old, include_str!("fixtures/shard-v1.jsonl")).unwrap();
    let second = Search::new(query.clone())
        .unwrap()
        .shard(Shard::new(2, 2).unwrap());
    search(second.save_to(Destination::New(new.clone()))).unwrap();
    assert_eq!(merge(&[&old, &new]).unwrap(), unbroken(&query));
}

#[test]
fn a_file_cut_anywhere_is_unfinished_and_resumes() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (text, query) in fixtures() {
        let (text, hits) = (text.trim_end().as_bytes(), unbroken(&query));
        let is_near_line_end = |cut: usize| text[cut.saturating_sub(2)..=cut].contains(&b'\n');
        for cut in (0..text.len()).filter(|&cut| cut % 23 == 0 || is_near_line_end(cut)) {
            fs::write(&file, &text[..cut]).unwrap();
            assert!(
                merge(&[file.path()])
                    .unwrap_err()
                    .message()
                    .contains("unfinished"),
                "{cut}"
            );
            assert_eq!(resume(&query, file.path()).unwrap(), hits, "{cut}");
            assert_eq!(merge(&[file.path()]).unwrap(), hits, "{cut}");
        }
    }
}

#[test]
fn a_spoiled_file_gives_the_right_hits_or_is_refused_untouched() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut random = rand_pcg::Pcg64::seed_from_u64(1);
    for (text, query) in fixtures() {
        let hits = unbroken(&query);
        let mut refusals = 0;
        for _ in 0..400 {
            let mut bytes = text.as_bytes().to_vec();
            for _ in 0..random.random_range(1..3) {
                spoil(&mut bytes, &mut random);
            }
            fs::write(&file, &bytes).unwrap();
            let shown = String::from_utf8_lossy(&bytes);
            assert!(
                merge(&[file.path()]).ok().is_none_or(|found| found == hits),
                "{shown}"
            );
            match resume(&query, file.path()) {
                Ok(found) => assert_eq!(found, hits, "{shown}"),
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::Input, "{error}");
                    assert_eq!(fs::read(&file).unwrap(), bytes);
                    refusals += 1;
                }
            }
        }
        assert!((200..400).contains(&refusals), "{refusals}");
    }
}

fn spoil(bytes: &mut Vec<u8>, random: &mut impl RngExt) {
    let at = random.random_range(0..bytes.len());
    let start = bytes[..at]
        .iter()
        .rposition(|&byte| byte == b'\n')
        .map_or(0, |end| end + 1);
    let end = bytes[at..]
        .iter()
        .position(|&byte| byte == b'\n')
        .map_or(bytes.len(), |end| at + end + 1);
    let (range, new) = match random.random_range(0..7) {
        0 => (at..at + 1, vec![random.random()]),
        1 => (at..at + 1, vec![random.random_range(b'0'..=b'9')]),
        2 => (at..at + 1, Vec::new()),
        3 => (at..at, b"18446744073709551615".to_vec()),
        4 => (at..end, vec![0; end - at]),
        5 => (start..end, Vec::new()),
        _ => (start..start, bytes[start..end].to_vec()),
    };
    bytes.splice(range, new);
}

#[test]
fn a_file_that_was_saved_again_in_another_way_says_so() {
    let folder = tempfile::tempdir().unwrap();
    super::ok_in(folder.path(), "search nim --size 3 --out hits");
    let file = folder.path().join("hits");
    let text = std::fs::read_to_string(&file).unwrap();
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, cause) in [
        (text.replace('\n', "\r").into_bytes(), "line ends"),
        (utf16, "UTF-16"),
    ] {
        std::fs::write(&file, bytes).unwrap();
        let run = crate::common::run_in(&folder, "merge hits");
        assert!(run.code == 2 && run.stderr.contains(cause), "{run:?}");
    }
}
