"""Loopy values, and games in Python that may loop."""

import pickle
import random
from fractions import Fraction
from pathlib import Path

import pytest

import cgtkit as cgt
from cgtkit import LEFT, RIGHT, Outcome

on, off, over, under, dud, upon = map(cgt.value, ["on", "off", "over", "under", "dud", "upon"])
CAROUSEL = "a{0,{1|1,{*,{1*|1*,a}|*}}|0}"
BACKSLIDING = "x.>.x east west; xo.>.ox east"


def backslide(row, player):
    own, other, step = ("x", "o", 1) if player == LEFT else ("o", "x", -1)
    for start in (index for index, cell in enumerate(row) if cell == own):
        for end in (start - 1, start + 1, start + 2 * step):
            is_step = abs(end - start) == 1
            if 0 <= end < len(row) and row[end] == "." and (is_step or row[start + step] == other):
                cells = list(row)
                cells[start], cells[end] = ".", own
                yield "".join(cells)


backsliding = cgt.game(backslide, name="backsliding", loopy=True, examples=["xx..oo"])


def test_every_known_value():
    table = Path(__file__).parents[2] / "tests" / "known-values" / "loopy.tsv"
    for row in table.read_text().splitlines():
        expression, answer = row.split("\t")
        assert cgt.evaluate(expression) == cgt.evaluate(answer), row


def test_loopy_values_are_values_and_mix_with_short_ones():
    assert isinstance(over, cgt.Value) and not over.is_short() and cgt.value(1).is_short()
    assert (str(2 + over), str(Fraction(1, 2) - over), str(-upon)) == ("2over", "1/2under", "v[on]")
    assert 0 < upon < over < Fraction(1, 1024) and over != 0.1 and over.is_infinitesimal()
    assert on + off == dud == on & off and 1 & cgt.value(0) == cgt.value("tis")
    assert 3 * upon == upon + upon + upon == cgt.value("3 * upon")
    assert cgt.form([0], [over]) == over and cgt.form([0], [on]) == 1
    assert cgt.value("{on|0}").is_confused_with(1) and not dud.is_confused_with(dud)
    assert len({over, cgt.value("a{0||0|a}"), under, dud}) == 3
    assert cgt.evaluate("x + x", {"x": under}) == under


def test_sides_stops_and_options():
    difference = over - over
    assert (difference.onside(), difference.offside()) == (over, under)
    assert (over.upsum(under), over.downsum("under"), upon.degree()) == (
        over,
        under,
        cgt.value("^<on>"),
    )
    assert over.is_stopper() and over.is_idempotent() and not difference.is_stopper()
    stops = cgt.value("{2over|1}").left_stop(), cgt.value("{2over|1}").right_stop()
    assert stops == (2 + over, 1) and isinstance(stops[1], Fraction)
    assert (over.left_options(), over.right_options()) == ([0], [over])
    assert difference.has_stopper_sides() and not cgt.value(CAROUSEL).has_stopper_sides()


@pytest.mark.parametrize(
    ("text", "outcome", "winners"),
    [
        ("dud", Outcome.D, (None, None)),
        ("{0|dud}", Outcome.NHat, (LEFT, None)),
        ("{dud|0}", Outcome.NCheck, (None, RIGHT)),
        ("tis", Outcome.PHat, (None, LEFT)),
        ("tisn", Outcome.PCheck, (RIGHT, None)),
        ("over", Outcome.L, (LEFT, LEFT)),
    ],
)
def test_outcomes_with_draws(text, outcome, winners):
    position = cgt.position("value", text)
    assert cgt.value(text).outcome() is outcome is position.outcome()
    assert (outcome.winner(LEFT), outcome.winner(RIGHT)) == winners
    assert (position.winner(LEFT), position.winner(RIGHT)) == winners
    assert bool(position.drawing_moves(LEFT)) == (winners[0] is None)
    assert position.solve()["outcome"] == outcome


def test_what_needs_a_short_game_says_so_by_name(tmp_path):
    for name in ["temperature", "birthday", "thermograph"]:
        with pytest.raises(ValueError, match=f"{name}`? needs a short game, and over is loopy"):
            getattr(over, name)()
    with pytest.raises(ValueError, match="`left_stop` needs a stopper"):
        dud.left_stop()
    with pytest.raises(ValueError, match="a proof needs a short game"):
        backsliding("x.").outcome(proof=tmp_path / "proof")
    with pytest.raises(ValueError, match="`explain` needs a short game"):
        backsliding("x.").explain()


def test_values_pickle_and_read_back():
    values = [over, cgt.value("{on|1/2} & 1/4"), cgt.value(CAROUSEL)]
    for value in values:
        assert pickle.loads(pickle.dumps(value)) == value
        assert all(cgt.value(value.to_text(it)) == value for it in ["unicode", "latex", "plain"])
    assert pickle.loads(Path(__file__).with_name("first-loopy.pickle").read_bytes()) == values
    assert over._repr_latex_() == r"$\mathbf{over}$"
    assert "over" in over.tree().to_svg()


def test_a_python_game_agrees_with_the_same_rules_in_rewrite():
    generator, kinds = random.Random(1), set()
    for _ in range(60):
        row = "".join(generator.choices("xo.", k=generator.randint(2, 8)))
        value = backsliding(row).value()
        assert value == cgt.position("rewrite", f"{BACKSLIDING}: {row}").value()
        kinds.add((value.is_short(), value.is_stopper()))
    assert len(kinds) == 3


def test_a_game_that_does_not_declare_its_cycles_is_told_how():
    with pytest.raises(cgt.RulesError, match="loopy=True"):
        cgt.game(backslide, name="undeclared")("x.").value()


def test_tables_searches_and_the_check():
    rows = cgt.table(backsliding, "x^n.o", n=range(1, 3), show="value,outcome,temperature")
    assert [(row["value"], row["outcome"], row["temperature"]) for row in rows] == [
        (0, "P", -1),
        (on, "L", None),
    ]
    hits = cgt.search(backsliding, positions=["x.o", "x.", "x..o", ".o"], where="not is_short(g)")
    assert [hit["value"] for hit in hits] == [on, off]
    assert cgt.check(backsliding)


def test_a_class_with_sums_and_marked_shortcuts():
    class Ring(cgt.ImpartialGame):
        """A token goes round a ring of 4 either way, and from 0 it may leave a Nim heap of 1."""

        loopy = True

        def moves(self, state):
            if isinstance(state, int):
                yield from [(state + 1) % 4, cgt.Sum((state - 1) % 4, "dead")]
                yield from ["heap"] * (state == 0)
            elif state == "heap":
                yield "dead"

        @cgt.keeps_tree
        def normalize(self, state):
            return 1 if state == 3 else state

    ring = Ring()
    assert ring(0).value() == cgt.value("a{*,b{a,{b|b}|a,{b|b}}|*,b{a,{b|b}|a,{b|b}}}")
    assert cgt.check(ring, 0)


def test_the_engine_wins_in_finitely_many_moves_and_holds_a_draw():
    generator = random.Random(2)
    won = cgt.position("fox-and-geese", "6x6") + cgt.value("{1|pass}")
    for _ in range(5):
        match = won.play(RIGHT)
        for _ in range(100):
            if match.winner is None:
                match.play(generator.choice(match.position.moves(RIGHT)))
        assert match.winner is LEFT
    match = (backsliding("x..#.o") + cgt.value("1 & 0")).play(LEFT)
    for _ in range(20):
        match.play(generator.choice(match.position.drawing_moves(LEFT)))
    assert match.winner is None


def test_endless_positions_end_at_the_limit():
    count = cgt.impartial_game(lambda n: [n + 1, 0], name="upwards", loopy=True)
    with pytest.raises(cgt.LimitError, match="memory limit"):
        count(0).value(max_memory="8M")
