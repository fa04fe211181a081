"""Misère play: outcomes, forms, tables, games against the engine, and quotients."""

import functools
import json
import pickle
import random
import subprocess
import sys
from pathlib import Path

import pytest

import cgtkit as cgt


def kayles_options(n):
    return [(i, n - take - i) for take in (1, 2) for i in range(n - take + 1)]


@cgt.impartial_game
def misere_kayles(n):
    return [cgt.Sum(*option) for option in kayles_options(n)]


@cgt.game
def misere_take(n, player):
    return [n - k for k in ((1, 2) if player == cgt.LEFT else (1, 3)) if k <= n]


@functools.cache
def wins(thing, player):
    moves = thing.moves(player)
    return not moves or any(not wins(move.after, player.opponent) for move in moves)


@functools.cache
def kayles_is_won(heaps):
    options = [
        tuple(sorted(filter(None, (*heaps[:at], *option, *heaps[at + 1 :]))))
        for at, heap in enumerate(heaps)
        for option in kayles_options(heap)
    ]
    return not options or not all(map(kayles_is_won, options))


def command(*words):
    line = [sys.executable, "-m", "cgtkit", *words, "--json"]
    return json.loads(subprocess.run(line, capture_output=True, check=True).stdout)


def test_mixed_sums_with_python_games_agree_with_the_definition():
    parts = [misere_kayles(n) for n in range(5)] + [misere_take(n) for n in range(5)]
    parts += [cgt.position("nim", "2"), cgt.position("clobber", "xxo")]
    chance, outcomes = random.Random(1), set()
    for _ in range(60):
        both = cgt.Sum(*chance.choices(parts, k=chance.randint(1, 3)))
        outcomes.add(both.outcome(misere=True))
        assert both.misere_outcome() == both.outcome(misere=True)
        for player in cgt.Player:
            assert (both.winner(player, misere=True) == player) == wins(both, player)
            good = {m for m in both.moves(player) if not wins(m.after, player.opponent)}
            assert set(both.winning_moves(player, misere=True)) == good
            assert both.winning_move(player, misere=True) in (good or {None})
    assert outcomes == set("LRNP")


def test_a_python_game_has_the_forms_of_its_compiled_twin():
    for n in range(20):
        compiled = cgt.position("octal", f"0.77:{n}")
        assert misere_kayles(n).misere() == cgt.misere(compiled)
        assert misere_kayles(n).genus() == compiled.genus() == compiled.misere().genus()


def test_forms_are_made_in_each_way_and_behave_as_python_objects():
    two = cgt.misere(2)
    assert two == cgt.misere("*[2]") == cgt.misere([0, 1]) == cgt.misere({0, 1, 3})
    assert cgt.misere([2]) == cgt.misere("*[[2]]") != two != cgt.value("*2")
    assert two + two == sum([two, two]) == cgt.misere(cgt.position("nim", "2,2"))
    assert (two + two).options() == [cgt.misere(3), two]
    assert len({two + two, cgt.misere([3, 2]), two}) == 2
    wild = cgt.misere([[2], 1])
    assert (wild.birthday(), wild.nim_value(), f"{wild:>10}") == (4, 2, "  *[[2],1]")
    assert wild._repr_latex_() == f"${wild.to_text('latex')}$"
    assert pickle.loads(pickle.dumps(wild)) == cgt.misere(wild.to_text("plain")) == wild
    assert cgt.evaluate("g + *[1]", {"g": two}) == cgt.misere(3)
    assert len(cgt.MisereForm.born_by(4)) == 22
    assert cgt.MisereForm.count_born_by(5) == 4171780


def test_a_list_that_is_shared_is_read_once():
    heap = []
    for _ in range(60):
        heap = [*heap, heap]
    assert cgt.misere(heap) == cgt.misere(range(60)) == cgt.misere(60)


def test_the_first_pickle_of_a_form_loads():
    stored = Path(__file__).with_name("first-misere.pickle").read_bytes()
    assert pickle.loads(stored) == cgt.misere("*[[2],3,2,0]")


NAMES = ["misere_outcome", "misere_nim_value", "genus", "is_tame", "is_restive", "is_restless"]


@pytest.mark.parametrize("name", NAMES)
def test_a_function_gives_one_answer_as_a_method_and_in_an_expression(name):
    answers = set()
    for code, n in [(code, n) for code in ("0.77", "0.07", "0.123") for n in range(26)]:
        heap = cgt.position("octal", f"{code}:{n}")
        answer = cgt.evaluate(f'{name}(octal("{heap}"))')
        assert getattr(heap, name)() == getattr(heap.misere(), name)() == answer
        answers.add(answer)
    assert len(answers) > 1


@pytest.mark.parametrize("name", ["misere", *NAMES[1:]])
def test_a_function_says_by_name_that_it_needs_an_impartial_game(name):
    for position in (cgt.position("clobber", "xxo"), misere_take(3)):
        with pytest.raises(ValueError, match=f"`{name}` needs an impartial game"):
            getattr(position, name)()


def test_normal_play_does_not_mix_with_misere_play(tmp_path):
    heap, star = cgt.position("nim", "2"), cgt.value("*")
    for wrong in (star, 1.5, True, None, [star]):
        with pytest.raises(TypeError, match="`misere` takes"):
            cgt.misere(wrong)
    for mix in (lambda g: g + star, lambda g: g + 1, lambda g: -g, lambda g: g < g + g, cgt.value):
        with pytest.raises(TypeError):
            mix(cgt.misere(2))
    with pytest.raises(ValueError, match="no meaning under misère play"):
        (heap + star).outcome(misere=True)
    with pytest.raises(ValueError, match="no `proof`"):
        heap.outcome(misere=True, proof=tmp_path / "proof")
    with pytest.raises(ValueError, match="value of normal play"):
        cgt.evaluate("*[x]", {"x": cgt.position("nim", "2,2")})
    with pytest.raises(ValueError, match="from 0"):
        cgt.misere(-1)


def test_reports_are_those_of_the_command_line():
    heap = cgt.position("octal", "0.77:8")
    assert heap.solve(misere=True) == command("solve", "octal", "0.77:8", "--misere")
    explained = heap.explain(misere=True)
    assert explained.report == command("explain", "octal", "0.77:8", "--misere")
    assert explained.value == heap.misere()
    assert cgt.explain("*[0,1,3]").value == cgt.misere(2)
    assert cgt.quotient("octal", "0.77").report == command("quotient", "octal", "0.77")


def test_a_table_has_misere_columns_and_finds_the_period_of_a_function():
    rows = list(cgt.table(misere_kayles, lambda n: n, n=[1, 5], misere=True))
    assert rows == [
        {"n": 1, "outcome": cgt.Outcome.P, "genus": "1"},
        {"n": 5, "outcome": cgt.Outcome.N, "genus": "4^146"},
    ]
    assert list(cgt.table(misere_take, lambda n: n, n=1, misere=True)) == [{"n": 1, "outcome": "P"}]
    show = {"low": lambda form: form.birthday() % 2, "form": "value"}
    table = cgt.table("subtraction", "1,2,3:{n}", n=range(30), show=show, misere=True)
    assert {period.column: period.length for period in table.periods()} == {"low": 2, "form": 4}
    assert table.rows[3]["form"] == cgt.misere(3)


@pytest.mark.parametrize("misere", [False, True])
def test_the_engine_wins_a_won_game(misere):
    start, chance = misere_kayles(7) + cgt.position("nim", "1"), random.Random(2)
    loses_first = start.winner(cgt.LEFT, misere=misere) == cgt.RIGHT
    for _ in range(10):
        match = start.play(cgt.LEFT, cgt.LEFT if loses_first else cgt.RIGHT, misere=misere)
        while match.winner is None:
            match.play(chance.choice(match.position.moves(cgt.LEFT)))
        assert match.winner == cgt.RIGHT


def test_the_quotient_of_a_python_game_predicts_its_outcomes():
    found, compiled = cgt.quotient(misere_kayles, heaps=30), cgt.quotient("octal", "0.77")
    assert (found.heaps, found.period, compiled.heaps, compiled.period) == (30, None, None, 12)
    assert found.relations == compiled.relations
    assert found.pretension == compiled.pretension[:31]
    chance = random.Random(3)
    for _ in range(100):
        heaps = sorted(chance.choices(range(1, 10), k=chance.randint(0, 3)))
        assert (found.outcome(heaps) == "N") == kayles_is_won(tuple(heaps))
        assert (found.element(heaps) in found.p_portion) != kayles_is_won(tuple(heaps))
    with pytest.raises(ValueError, match="up to 30, and not 31"):
        found.outcome([31])
    assert cgt.quotient(misere_kayles).heaps == 100


def test_a_limit_carries_the_partial_quotient():
    with pytest.raises(cgt.LimitError, match="heap 34") as raised:
        cgt.quotient("octal", "0.07")
    assert (raised.value.partial.heaps, raised.value.partial.order) == (33, 638)


def test_a_quotient_refuses_what_is_no_heap_game():
    @cgt.impartial_game
    def misere_climb(n):
        return [n + 1] if n < 5 else []

    @cgt.impartial_game
    def misere_letters(word):
        return [word[1:]] if word else []

    for game in ("clobber", "cram", misere_take, misere_climb, misere_letters):
        with pytest.raises(ValueError, match="`quotient` needs"):
            cgt.quotient(game)


def test_an_error_in_the_rules_of_a_heap_game_comes_back_as_it_is():
    @cgt.impartial_game
    def misere_slip(n):
        return [n - "1"] if n == 5 else range(n)

    with pytest.raises(TypeError, match="unsupported operand"):
        cgt.quotient(misere_slip)
