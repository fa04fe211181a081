import json
import pickle
import subprocess
import sys
from fractions import Fraction

import pytest

import cgtkit as cgt

COMPILED = [game for game in cgt.games() if not isinstance(game, cgt.Game | cgt.ImpartialGame)]


def test_the_first_names():
    assert str(cgt.position("clobber", "xxo").value()) == "^"
    assert str(cgt.position("clobber", "4x6").outcome()) == "P"


@pytest.mark.parametrize("game", COMPILED, ids=lambda game: game.name)
def test_every_answer_follows_from_the_moves(game):
    position = game(game.examples[0])
    for whole in [position, position + cgt.value("*") + Fraction(-1, 2)]:
        value = whole.value()
        options = {player: whole.moves(player) for player in cgt.Player}
        assert cgt.form(*([move.after for move in moves] for moves in options.values())) == value
        assert whole.outcome() == value.outcome()
        for player, moves in options.items():
            winning = [
                m for m in moves if m.after.value().outcome().winner(player.opponent) == player
            ]
            assert whole.winning_moves(player) == winning
            assert whole.winning_move(player) in (winning or [None])
            assert (whole.winner(player) == player) == bool(winning)
            assert pickle.loads(pickle.dumps(moves[:3])) == moves[:3]
        assert pickle.loads(pickle.dumps(whole)) == whole


def test_solve_gives_the_report_of_the_command_line():
    words = ["domineering", "2x3", "+", "nim", "3,5", "+", "value", "v"]
    printed = subprocess.check_output([sys.executable, "-m", "cgtkit", "solve", *words, "--json"])
    whole = cgt.position(*words[:2]) + cgt.position(*words[3:5]) + cgt.value("v")
    assert whole.solve() == json.loads(printed)
    assert str(whole) == "domineering ...|... + nim 3,5 + value v"


def test_positions_are_equal_by_game_and_state():
    xo = cgt.position("clobber", "xo")
    assert len({xo, cgt.position("Clobber", " (xo)^1 "), cgt.ruleset("clobber")(xo)}) == 1
    assert xo != cgt.position("konane", "xo") and xo != cgt.position("clobber", "ox")
    assert eval(repr(xo), vars(cgt)) == xo and xo.game is cgt.ruleset("clobber")


def test_sums_are_flat():
    xo, up = cgt.position("clobber", "xo"), cgt.value("^")
    assert sum([xo, xo, xo]).parts == (xo, xo, xo)
    assert (up + (xo + 1) + cgt.Sum(xo, cgt.Sum())).parts == (up, xo, 1, xo)
    assert str(xo - 1) == "clobber xo + value -1" and cgt.ruleset("nim")(3, 5).outcome() == "N"
    assert cgt.Sum().value() == 0 and cgt.Sum().outcome() == "P"
    assert cgt.position("value", "{1|0}").moves(cgt.LEFT)[0].after.value() == 1


def test_the_import_loads_nothing_slow_and_every_name_is_there():
    script = "import sys, cgtkit; print(*sys.modules); from cgtkit import *"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    bare = subprocess.check_output(
        [sys.executable, "-c", "import sys; print(*sys.modules)"], text=True
    )
    assert not {"typing", "re", "json", "fractions", "dis"} & set(loaded) - set(bare.split())


def test_bad_input():
    with pytest.raises(ValueError, match="did you mean `clobber`"):
        cgt.position("clober", "xo")
    with pytest.raises(ValueError, match=r"xqo\n   \^"):
        cgt.position("clobber", "xqo")
    with pytest.raises(ValueError, match="LEFT or"):
        cgt.position("clobber", "xo").moves("up")
    with pytest.raises(TypeError, match="call its game"):
        cgt.Sum("xo").value()
    with pytest.raises(TypeError):
        cgt.position("clobber", None)
    with pytest.raises(cgt.LimitError, match="too many to list"):
        cgt.position("nim", str(10**18)).moves(cgt.LEFT)
