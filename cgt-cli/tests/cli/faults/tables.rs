//! What tables compute and print.

use crate::common::{fails, json_lines, ok, run};

#[test]
fn a_formula_is_a_number_wherever_it_stands() {
    // Beside each pattern is the same sum in the variable `n`, which is never pasted as text.
    for (pattern, meaning) in [
        ("1+{n}", "1 + n"),
        ("1 + {n}", "1 + n"),
        ("1-{n}", "1 - n"),
        ("-{n}", "0 - n"),
        ("--{n}", "n"),
        ("+-{n}", "{n|0-n}"),
        ("1+-{n}", "1 + {n|0-n}"),
        ("1+{2n}/2", "1 + n"),
        ("1+{n}*", "1 + n + *"),
        ("{n}^", "n + ^"),
        ("-{n}^", "^ - n"),
        ("1 + -{n}v*", "1 + v* - n"),
        ("1-{n}^", "1 - n - ^"),
        ("{{n}|1+{n}}", "{n|1+n}"),
        ("1+{n}:1", "1 + (n:1)"),
        ("times({n}, ^)", "times(n, ^)"),
        ("1+{n}.^", "1 + times(n, ^)"),
        ("{n}0", "times(10, n)"),
    ] {
        let show = format!("a = g == {meaning},b = not {pattern} != {meaning}");
        let rows = json_lines(&format!(
            "table value ' {pattern}' --n=-2..2 --show '{show}'"
        ));
        assert_eq!(rows.len(), 5);
        for row in rows {
            assert!(row["a"] == true && row["b"] == true, "{pattern}: {row}");
        }
    }
}

#[test]
fn a_formula_that_would_be_misread_is_an_error() {
    for (arguments, words) in [
        ("value '*{n-2}'", "negative"),
        ("value '^{n-2}'", "negative"),
        ("value '1v{n-2}'", "negative"),
        (r"value '\ast\,{n-2}'", "negative"),
        ("value '1 {n-2}'", "negative"),
        ("nim '{n}' --show 'g == *{n-2}'", "negative"),
        ("snort '0 {n-2}'", "negative"),
        ("value 'snort(\"2-3 0 {n-2}\")'", "negative"),
        ("nim '1{n}'", "digits"),
        ("nim '{n}{m}' --m 1..2", "digits"),
        ("nim '(1,)^n2'", "digits"),
        ("nim '{n}' --show 'g == 2{n}'", "digits"),
    ] {
        let message = fails(&format!("table {arguments} --n 1..3"), 2);
        assert!(message.contains(words), "{arguments}: {message}");
    }
    assert_eq!(
        json_lines("table octal '0.{m}{n}:4' --m 7 --n 7 --show position")[0]["position"],
        "0.77:4"
    );
}

fn notes(line: &str) -> Vec<String> {
    let run = run(line);
    assert_eq!(run.code, 0, "{}", run.stderr);
    assert!(!run.stdout.contains("note"), "{}", run.stdout);
    let notes = run.stderr.lines().filter(|line| line.starts_with("note:"));
    notes.map(str::to_owned).collect()
}

#[test]
fn a_fraction_that_is_rounded_down_gets_one_note() {
    let stalks = "table hackenbush 'L(R)^n' --n 1..6 --show";
    for line in [
        &format!("{stalks} 'ok = g == {{1/2^n}}'"),
        &format!("{stalks} 'ok = g == 1/2^n'"),
        "table value '{1/2^n}' --n 0..6 --show 'g + {1/2^n}'",
    ] {
        let notes = notes(line);
        assert!(
            notes.len() == 1 && notes[0].contains("`1/{2^n}`"),
            "{notes:?}"
        );
    }
    assert!(ok(&format!("{stalks} 'ok = g == 1/{{2^n}}'")).contains("ok holds"));
    // Here only a whole number could be meant.
    for line in [
        "table nim '{n/2}' --n 1..6 --show 'g == *{n/2},times({(n+1)/2}, ^),{2n/2}'",
        "table value 'nim(\"{n/2}\")' --n 1..6",
    ] {
        assert_eq!(notes(line), [""; 0]);
    }
}

#[test]
fn text_that_is_often_meant_otherwise_gets_one_note() {
    for line in [
        "table value '{n}*^' --n 2..6",
        "table nim '{n}' --n 2..6 --show 'g + 3*^,g - 3*^'",
        "search nim --size 4 --where 'g <> 3*^' --show 'g + 3*^'",
        "search nim --size 4 --maximize 'mean(g + 3*^)'",
        "search nim --size 4 --show 'g + 3*^'",
        "table toads-and-frogs '(t)^n f' --n 1..6",
        "table snort '0 {n}' --n 1..6",
    ] {
        assert_eq!(notes(line).len(), 1, "{line}");
    }
}

#[test]
fn a_long_table_keeps_within_its_memory_and_finds_its_period() {
    let table = ok("table nim '{n}' --n 1..100000 --show value --max-memory 30M");
    let last: Vec<&str> = table.lines().rev().take(3).collect();
    assert!(last[2].ends_with(" *100000"), "{last:?}");
    assert!(last[0].contains("step 1 in the nim-value from n = 1 (seen up to n = 100000)"));
}

#[test]
fn help_shows_its_braces() {
    for line in ["table --help", "table -h", "man"] {
        let help = ok(line);
        assert!(
            help.contains("^n, {n}, {m}") && help.contains("{m}x{n}"),
            "{help}"
        );
    }
}

#[test]
fn a_column_of_truths_holds_or_fails() {
    for (rows, condition, expected) in [
        ("1..8", "g <> 0", "ok holds in all 8 rows."),
        ("1,2,4,8,16", "g <> 0", "ok holds in all 5 rows."),
        ("1..8", "g == 0", "ok fails, first at n = 1."),
        ("1..8", "g != *7", "ok fails, first at n = 7."),
        (
            "1..8",
            "g != *2",
            "Conjecture: ok holds from n = 3 (seen up to n = 8).\nok fails, first at n = 2.",
        ),
        (
            "1..5 --m 4..6:2",
            "n < m",
            "For m = 4, ok fails, first at n = 4.\nFor m = 6, ok holds in all 5 rows.",
        ),
    ] {
        let table = ok(&format!(
            "table nim '{{n}}' --n {rows} --show 'ok = {condition}'"
        ));
        assert_eq!(table.split_once("\n\n").unwrap().1.trim_end(), expected);
    }
}

#[test]
fn csv_keeps_labels_and_quoted_text_from_being_formulas() {
    assert_eq!(
        ok(r#"table value '{n}' --n=-1 --show='-g,+-g,t="=1+1",value,position' --format csv"#),
        "n,'-g,'+-g,t,value,position\n-1,1,0,'=1+1,-1,-1\n"
    );
    let hits = ok("search domineering --size 1x2 --maximize=-g --show=+-g --format csv");
    assert!(
        hits.starts_with("position,value,'-g,'+-g\n..,-1,1,"),
        "{hits}"
    );
}
