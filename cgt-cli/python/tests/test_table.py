import threading
from fractions import Fraction
from itertools import count

import pandas as pd
import pytest
from research_games import (
    Heap,
    as_json,
    command_line,
    interrupted,
    json_lines,
    kayles,
    strip,
    take_three,
    toppling,
)

import cgtkit as cgt


@pytest.mark.parametrize(
    ("game", "pattern", "n", "m", "show"),
    [
        ("clobber", "(xxo)^n", "1..6", None, "outcome,value,atomic_weight,ok = g > 0"),
        ("domineering", "{m}x{n}", "1..4", "2,3", "position,cells,temperature,uptimal"),
        ("domineering", "3x{n}", "1..5", None, "outcome"),
        ("value", "{n|-m}", "0..4:2", "1", "mean,cool(g, 1),left_options,birthday"),
        (toppling, "(lr)^n", "1..5", None, "value,left_stop"),
        (strip, "(xo)^n", "1..4", None, "value,lefts"),
    ],
)
def test_rows_are_those_of_the_command_line(game, pattern, n, m, show):
    words = ["table", cgt.ruleset(game).name, pattern, "--n", n, "--show", show]
    expected = json_lines(*words, *(["--m", m] if m else []))
    rows = as_json(cgt.table(game, pattern, n, m, show))
    assert [list(row.items()) for row in rows] == [list(row.items()) for row in expected]


def test_a_table_prints_as_on_the_command_line():
    show = "value,ok = g == times({(n+1)/2}, ^),uptimal"
    expected = command_line("table", "clobber", "(xxo)^n", "--n", "1..5", "--show", show)
    text = str(cgt.table("clobber", "(xxo)^n", range(1, 6), show=show))
    assert "holds in all 5 rows" in text
    assert [line.split() for line in text.splitlines()] == [
        line.split() for line in expected.splitlines()
    ]


def test_rows_are_those_of_a_plain_loop():
    def row(n):
        g = toppling("lrr" * n).value()
        return {"n": n, "outcome": g.outcome(), "value": g}

    expected = [row(n) for n in range(1, 9)]
    assert list(cgt.table(toppling, "(lrr)^n")) == expected
    assert list(cgt.table(toppling, lambda n: "lrr" * n)) == expected
    assert list(cgt.table("tumbling", lambda n: toppling("lrr" * n))) == expected


def test_entries_are_objects_of_one_type_in_each_column():
    show = ["value", "outcome", "mean", "temperature(g) - cells", "cool(g, 9)", "birthday"]
    show += ["is_number", "position", "left_options"]
    types = [int, cgt.Value, cgt.Outcome, Fraction, Fraction, cgt.Value, int, bool, str, list]
    for row in cgt.table("domineering", "2x{n}", range(1, 5), show=show):
        assert [type(entry) for entry in row.values()] == types


def test_pandas_takes_a_table_again_and_again():
    table = cgt.table("domineering", "{m}x{n}", "1..3", [2, 3], "value,temperature,atomic_weight")
    for _ in range(2):
        frame = pd.DataFrame(table)
        assert list(frame) == ["m", "n", "value", "temperature", "atomic_weight"]
        assert frame.temperature.max() == Fraction(5, 4)
        assert frame.value[1] == cgt.value("+-1")
        assert frame.atomic_weight.isna().all()


def test_the_parameters_of_a_function_go_by_name():
    expected = list(cgt.table("domineering", "{m}x{n}", [1, 3], 2))
    assert list(cgt.table("domineering", lambda m, n: f"{m}x{n}", [1, 3], 2)) == expected
    assert list(cgt.table("domineering", lambda n, m: f"{m}x{n}", [1, 3], 2)) == expected


def test_a_function_may_give_states_with_no_text_and_sums():
    table = cgt.table(take_three, Heap, range(12), show="value")
    assert [row["value"] for row in table] == [cgt.value(f"*{n % 4}") for n in range(12)]
    assert [(period.length, period.is_proved) for period in table.periods()] == [(4, False)]
    sums = cgt.table("value", lambda n: kayles(n) + toppling("l"), range(3), show="value")
    assert [str(row["value"]) for row in sums] == ["1", "1*", "1*2"]


def test_periods_say_whether_they_are_proved():
    for last, is_proved in [(120, False), (167, True)]:
        (period,) = cgt.table("octal", "0.77:{n}", f"1..{last}", show="value").periods()
        assert (period.column, period.m, period.step) == ("value", None, None)
        assert (period.start, period.end, period.length) == (71, last, 12)
        assert period.is_proved == is_proved == str(period).startswith("Proved")


def test_a_function_of_the_value_is_a_column_with_periods():
    def double(g):
        return g + g

    show = [double, {"is zero": lambda g: g == 0, "t": "temperature", "pair": lambda g: (g, 1)}]
    table = cgt.table("value", "{n|0}", show=show)
    assert [list(row) for row in table] == [["n", "double", "is zero", "t", "pair"]] * 8
    assert [row["double"] for row in table] == list(range(1, 9))
    assert [(p.column, p.step) for p in table.periods()] == [
        ("double", "1"),
        ("is zero", None),
        ("t", "1/2"),
    ]


def test_a_theorem_about_values_proves_nothing_about_a_function():
    turns = count()
    table = cgt.table("octal", "0.77:{n}", "1..300", show={"turn": lambda g: next(turns) % 12})
    assert [(period.length, period.is_proved) for period in table.periods()] == [(12, False)]


def test_only_the_rows_that_are_asked_for_are_worked_out():
    asked = []

    def square(n):
        asked.append((n, threading.current_thread()))
        return f"{n}x{n}"

    table = cgt.table("domineering", square, [2, 9], show="value")
    assert repr(table) == "<table of domineering: 0 rows so far>"
    assert next(iter(table)) == {"n": 2, "value": cgt.value("+-1")}
    assert asked == [(2, threading.current_thread())]


@pytest.mark.parametrize(
    ("limits", "limit"), [({"timeout": 1}, "time"), ({"max_memory": "100K"}, "memory")]
)
def test_a_limit_raises_and_keeps_the_finished_rows(limits, limit):
    table = cgt.table("domineering", "{n}x{n}", [2, 3, 8, 4], show="value", **limits)
    with pytest.raises(cgt.LimitError, match="n = 8") as caught:
        pd.DataFrame(table)
    assert caught.value.limit == limit
    assert [row["n"] for row in caught.value.rows] == [2, 3]
    assert table.rows == caught.value.rows


def test_the_states_of_earlier_rows_go_when_memory_is_full():
    @cgt.impartial_game
    def bulky(state):
        row, moves, _ = state
        return [(row, moves - 1, b"x" * 20_000)] if moves else []

    # The rows need 4 MB each, and 240 MB together.
    table = cgt.table(bulky, lambda n: (n, 200, b""), range(60), show="value", max_memory="40M")
    assert [row["value"] for row in table] == [0] * 60


def test_a_table_may_keep_going_past_a_limit():
    table = cgt.table("domineering", "{n}x{n}", [2, 9, 3], show="value", timeout=1, keep_going=True)
    assert as_json(table) == [
        {"n": 2, "value": "+-1"},
        {"n": 9, "value": None, "unfinished": "time limit"},
        {"n": 3, "value": "+-1"},
    ]
    assert "9  (time limit)" in str(table)


def test_ctrl_c_stops_compiled_work_and_progress_is_shown():
    lines = []
    table = cgt.table("domineering", "{n}x{n}", [2, 9], show="value", progress=lines.append)
    with interrupted(lambda: lines and lines[-1].endswith("s: row 2 of 2")) as caught:
        list(table)
    assert [row["n"] for row in caught.value.rows] == [2]


def test_quick_rows_show_progress_too():
    lines = []
    for _ in cgt.table("value", "{n|0}", "1..1000000", progress=lines.append):
        if lines:
            break
    assert lines[0].endswith("of 1000000")


def test_a_table_goes_on_after_ctrl_c_in_a_rule_that_never_returns():
    stuck, reached = threading.Event(), set()

    @cgt.impartial_game
    def sticky(n):
        while n == 3 and stuck.is_set():
            reached.add(n)
        return range(n)

    stuck.set()
    table = cgt.table(sticky, "{n}", show="value")
    with interrupted(lambda: reached):
        list(table)
    assert len(table.rows) == 2
    stuck.clear()
    assert [row["value"] for row in table] == [cgt.value(f"*{n}") for n in range(1, 9)]


def test_no_row_is_made_of_a_measure_that_raised():
    class Measured(cgt.ImpartialGame):
        def moves(self, n):
            return range(n)

        def measures(self):
            return {"share": lambda n: 12 // (3 - n)}

    table = cgt.table(Measured(), "{n}", show="share")
    with pytest.raises(ZeroDivisionError) as caught:
        list(table)
    assert caught.traceback[-1].name == "<lambda>"
    assert table.rows == [{"n": 1, "share": 6}, {"n": 2, "share": 12}]


def test_two_games_of_one_name_have_their_own_tables():
    class Take(cgt.ImpartialGame):
        def __init__(self, most):
            self.most = most

        def moves(self, n):
            return range(max(n - self.most, 0), n)

        def measures(self):
            return {f"size{self.most}": lambda n: n}

    for game in [Take(2), Take(3)]:
        table = cgt.table(game, "{n}", range(20), show=["value", f"size{game.most}"])
        assert table.periods()[0].length == game.most + 1


def test_a_notebook_gets_text_as_text():
    html = cgt.table(toppling, lambda n: "<b>" * n, range(1, 100), show="position")._repr_html_()
    assert "<b>" not in html and "&lt;b&gt;" in html
    assert html.count("<tr>") == 62


def test_a_text_that_is_often_meant_otherwise_gets_one_warning():
    with pytest.warns(UserWarning, match="rounded down") as warned:
        list(cgt.table("value", "{n/2}"))
    assert [warning.filename for warning in warned] == [__file__]


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"n": "3..1"}, ValueError, "upwards"),
        ({"n": []}, ValueError, "at least one"),
        ({"n": [1.5]}, TypeError, "integer"),
        ({"n": [1 << 70]}, OverflowError, "too (large|big)"),
        ({"n": count()}, cgt.LimitError, "at most"),
        ({"m": [1]}, ValueError, "does not use m"),
        ({"show": "temprature"}, ValueError, "temperature"),
        ({"show": ["value", "value"]}, ValueError, "two columns"),
        ({"show": {"n": "value"}}, ValueError, "key of every table"),
        ({"show": {"both": "mean,value"}}, ValueError, "several"),
        ({"show": [lambda g: g]}, ValueError, "label"),
        ({"show": [3]}, TypeError, "a column is"),
        ({"timeout": -1}, ValueError, "timeout"),
        ({"progress": "yes"}, ValueError, "progress"),
        ({"time": 1}, TypeError, "unexpected"),
    ],
)
def test_bad_arguments_are_refused_at_once(arguments, error, words):
    with pytest.raises(error, match=words):
        cgt.table("clobber", "(xo)^n", **arguments)


def test_a_bad_position_is_named():
    with pytest.raises(ValueError, match="n = 1"):
        list(cgt.table("clobber", "(xq)^n"))
    with pytest.raises(ValueError, match="is one of skittles"):
        list(cgt.table(toppling, kayles))
