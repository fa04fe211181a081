use serde_json::json;

use crate::common::{json, ok, run, run_with_input};

#[test]
fn an_argument_may_begin_with_a_minus_and_flags_may_stand_anywhere() {
    assert_eq!(ok("eval -1/2"), "-1/2\n");
    assert_eq!(ok("eval -v --notation unicode"), "↑\n");
    assert_eq!(ok("--notation latex eval -- -1/2"), "-\\frac{1}{2}\n");
    assert_eq!(
        ok("eval --notation plain '-{1|-1}' --threads 1"),
        "{1|-1}\n"
    );
}

#[test]
fn a_bad_line_is_reported_with_its_number_and_the_others_run() {
    let run = run_with_input("eval --file -", "# sums\nx = ^\n\nx +\nx + x\n");
    assert_eq!((run.code, run.stdout.as_str()), (2, "^\n^^\n"));
    assert!(run.stderr.contains("line 4"), "{}", run.stderr);
}

#[test]
fn each_kind_of_answer_has_its_json_type() {
    for (expression, value) in [
        ("1/2", json!("1/2")),
        ("birthday(1/2)", json!(2)),
        ("^ > 0", json!(true)),
        ("outcome(*)", json!("N")),
        ("left_options(^)", json!(["0"])),
        ("bracket(*)", json!("[-2, 2]")),
    ] {
        assert_eq!(json(&format!("eval '{expression}'"))["value"], value);
    }
    let exact = format!("\"value\":{}}}", 2 * 3_u128.pow(69));
    assert!(ok("eval 'stop_count(*70)' --json").contains(&exact));
}

#[test]
fn a_huge_value_is_cut_short_unless_it_is_asked_for() {
    let whole = ok("eval 'heat(*9, 1)' --notation plain --full");
    let cut = run("eval 'heat(*9, 1)' --notation plain");
    assert!(cut.stdout.len() < 300 && cut.stdout[..100] == whole[..100]);
    assert!(
        cut.stdout
            .contains(&format!("{} characters", whole.trim().len()))
    );
    assert!(cut.stderr.contains("--full"));
    assert_eq!(
        json("eval 'heat(*9, 1)' --notation plain")["value"],
        json!(null)
    );
    assert_eq!(
        json("eval 'heat(*9, 1)' --notation plain --full")["value"],
        whole.trim()
    );
    assert_eq!(
        run_with_input("eval", format!("heat(*9, 1) == {whole}")).stdout,
        "true\n"
    );
}

#[test]
fn the_rules_alone_any_method_and_any_number_of_threads_print_the_same() {
    let line = "eval 'clobber(\"xoxo|oxo.\") + domineering(\"3x4\")'";
    let usual = ok(line);
    for flags in [
        "--no-shortcuts",
        "--no-shortcuts --method exhaustive",
        "--method auto",
        "--method Search",
        "--threads 1",
        "--threads 3",
    ] {
        assert_eq!(ok(&format!("{line} {flags}")), usual);
    }
}

#[test]
fn a_search_cannot_go_by_the_rules_alone() {
    for line in [
        "eval 1 --method search --no-shortcuts",
        "--no-shortcuts eval 1 --method search",
    ] {
        let run = run_with_input(line, "");
        assert_eq!((run.code, &*run.stdout), (2, ""));
        assert!(run.stderr.contains("cannot be used with --no-shortcuts"));
    }
}

#[test]
fn with_json_errors_every_line_has_a_reply() {
    let script = b"x = 1\n\n# a comment\nx +\n\xBD\ndomineering(\"9x9\")\nnim(\"@none\")\nmaen(x)\nnim(\"2\") + x\n";
    let run = run_with_input("eval --json-errors --timeout 1", script);
    let replies = run.stdout.lines().map(|line| {
        let reply: serde_json::Value = serde_json::from_str(line).unwrap();
        assert_eq!(reply["error"].is_string(), reply["value"].is_null());
        json!([reply["line"], reply["value"], reply["code"]])
    });
    let expected = [
        json!([1, "1", null]),
        json!([4, null, 2]),
        json!([5, null, 2]),
        json!([6, null, 3]),
        json!([7, null, 1]),
        json!([8, null, 2]),
        json!([9, "1*2", null]),
    ];
    assert_eq!((Vec::from_iter(replies), run.code), (expected.into(), 3));

    let run = run_with_input("eval 'maen(1)' --json-errors", "");
    let reply = r#"{"line":1,"error":"there is no function `maen`","hint":"did you mean `mean`?","code":2}"#;
    assert_eq!((run.stdout.trim(), run.code), (reply, 2));
}

#[test]
fn a_game_that_is_called_with_its_hyphens_gets_its_spelling() {
    for name in ["node-kayles", "toads-and-frogs", "partizan-subtraction"] {
        let error = crate::common::fails(&format!("eval '1 + {name}(\"1\")'"), 2);
        assert!(
            error.contains(&format!("is written `{}`", name.replace('-', "_"))),
            "{error}"
        );
    }
    let error = crate::common::fails("eval 'clobber(1, 2)'", 2);
    assert!(error.contains("too many arguments"), "{error}");
}
