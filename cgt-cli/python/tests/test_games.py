import copy
import functools
import itertools
import random
import subprocess
import sys
import threading
import traceback
from dataclasses import dataclass

import pytest

import cgtkit as cgt
from cgtkit import _ruleset, _text


def toppling(row, player):
    for i, domino in enumerate(row):
        if domino == ("l" if player == cgt.LEFT else "r"):
            yield row[:i]
            yield row[i + 1 :]


def kayles(n):
    for take in (1, 2):
        for i in range(n - take + 1):
            yield cgt.Sum(i, n - take - i)


def subtraction(left, right):
    @cgt.game
    def heap(n, player):
        return [n - take for take in (left if player == cgt.LEFT else right) if take <= n]

    return heap


def test_the_first_names():
    total = cgt.game(toppling)("lrlr").value() + cgt.impartial_game(kayles)(30).value()
    assert total == cgt.value('toppling_dominoes("lrlr") + octal("0.77:30")')


def random_rules(rng):
    """Options by state and player, in which an option is a list of parts."""
    option = lambda state: [rng.randrange(state) for _ in range(rng.choice([0, 1, 1, 1, 2, 5]))]
    return [
        {
            player: [option(state) for _ in range(rng.randrange(3) * (state > 0))]
            for player in cgt.Player
        }
        for state in range(6)
    ]


@pytest.mark.parametrize("seed", range(40))
def test_random_rules_against_the_definitions(seed):
    table = random_rules(random.Random(seed))
    impartial = seed % 4 == 0
    listed = lambda state, player: table[state][cgt.LEFT if impartial else player]

    def rules(state, player=cgt.LEFT):
        return [parts[0] if len(parts) == 1 else cgt.Sum(*parts) for parts in listed(state, player)]

    @functools.cache
    def naive(state):
        options = ([sum(map(naive, parts)) for parts in listed(state, p)] for p in cgt.Player)
        return cgt.form(*options)

    game = (cgt.impartial_game if impartial else cgt.game)(rules)
    for state in reversed(range(len(table))):
        whole = game(state) + cgt.position("clobber", "xxo")
        assert whole.outcome() == (naive(state) + cgt.value("^")).outcome()
        assert game(state).value() == naive(state)
        for move in game(state).moves(cgt.RIGHT):
            after = move.after
            assert cgt.position(game, str(after)) == after
            options = ([move.after for move in after.moves(player)] for player in cgt.Player)
            assert cgt.form(*options) == after.value()
    assert game(3).value(shortcuts=False) == naive(3)


class LinearClobber(cgt.Game):
    """Clobber on a strip.

    This is no part of the summary.
    """

    examples = ("xxo",)

    def __init__(self):
        self.fired = set()

    def moves(self, strip, player):
        own, enemy = "xo" if player == cgt.LEFT else "ox"
        for i in range(len(strip) - 1):
            after = {own + enemy: "." + own, enemy + own: own + "."}.get(strip[i : i + 2])
            if after:
                yield strip[:i] + after + strip[i + 2 :]

    def parse(self, text):
        if set(text) - set("xo."):
            raise ValueError("a cell is x, o or a dot")
        return text

    def split(self, strip):
        self.fired.add("split")
        return filter(None, strip.split("."))

    def normalize(self, strip):
        swapped = strip.translate(str.maketrans("xo", "ox"))
        least = min(strip, strip[::-1], swapped, swapped[::-1])
        self.fired.add(least in (strip, strip[::-1]))
        return least if least in (strip, strip[::-1]) else cgt.Negative(least)

    def move_name(self, strip, player, option):
        return next(f"{i}{option[i : i + 2]}" for i in range(len(strip)) if strip[i] != option[i])


def test_a_class_with_shortcuts_agrees_with_its_rules():
    game, rng = LinearClobber(), random.Random(3)
    assert (game.name, game.summary) == ("linear-clobber", "Clobber on a strip.")
    for _ in range(40):
        strip = "".join(rng.choices("xxoo.", k=rng.randint(1, 11)))
        value = cgt.position("clobber", strip).value()
        assert game(strip).value() == game(strip).value(shortcuts=False) == value
        assert (game(strip) + game("(xo)^7")).outcome() == (
            value + cgt.value('clobber("(xo)^7")')
        ).outcome()
    assert game.fired == {"split", True, False}
    assert [str(move) for move in game("xxo").moves(cgt.LEFT)] == ["1.x"]
    with pytest.raises(ValueError, match="a cell is x") as raised:
        game("xq")
    assert traceback.extract_tb(raised.value.__cause__.__traceback__)[-1].name == "parse"


def test_games_with_equal_positions_keep_apart():
    first, second = subtraction((1, 2), (1, 3)), subtraction((1, 3), (1, 2))
    assert first(9) != second(9) and first.name == second.name
    for n in range(12):
        known = cgt.position("partizan-subtraction", f"1,2/1,3:{n}").value()
        assert (first(n).value(), second(n).value()) == (known, -known)
    assert (first(30) + second(30)).outcome() == "P" != (first(30) + first(30)).outcome()
    assert cgt.ruleset("heap") is second and cgt.value('heap("2")') == second(2).value()


REDEFINED = """
import cgtkit as cgt
TAKE = 1
def takes(): return [TAKE]
class Settings: extra = []
@cgt.impartial_game
def cell(n): return [n - take for take in takes() + Settings.extra if take <= n]
"""


@pytest.mark.parametrize(
    "cell",
    [
        "TAKE = 2",
        "def takes(): return [2]",
        "takes.__code__ = (lambda: [2]).__code__",
        "Settings.extra = [2]",
        "Settings.extra.append(2)",
        "cell = cgt.impartial_game(lambda n: [n - 2] * (n > 1), name='cell')",
    ],
)
def test_a_redefinition_is_noticed(cell):
    notebook = {"__name__": "__main__"}
    exec(REDEFINED, notebook)
    assert notebook["cell"](3).outcome() == "N" and notebook["cell"](2).value() == 0
    exec(cell, notebook)
    assert notebook["cell"](2).value() == cgt.value('cell("2")') != 0


STATE = """
class Heap(typing.NamedTuple):
    n: int
    def options(self): return [Heap(k) for k in range(max(self.n - %s, 0), self.n)]
"""


@pytest.mark.parametrize(
    ("setup", "most", "change"),
    [
        ("P = {'k': 2}", "P['k']", "P['k'] = 3"),
        ("K = 2; D = {'a': (lambda: K,)}", "D['a'][0]()", "K = 3"),
        ("K = 2; f = functools.partial(lambda h: h(), lambda: K)", "f()", "K = 3"),
        ("class C: __slots__ = ('k',)\nc = C(); c.k = 2", "getattr(c, 'k')", "c.k = 3"),
        ("K = 2\nclass C:\n def __len__(_): return K", "len(C())", "K = 3"),
        ("K = 0\ndef h():\n global K\n K = K or 2\n return K", "h()", "K = 3"),
        ("A = bytearray(300); A[-1] = 2", "A[-1]", "A[-1] = 3; cgt.forget()"),
        ("", "2", STATE % 3),
    ],
)
def test_a_change_behind_the_class_of_the_states_is_noticed(setup, most, change):
    notebook = {"__name__": "__main__"}
    exec(f"import cgtkit as cgt, functools, typing\n{setup}\n{STATE % most}", notebook)
    game = cgt.impartial_game(lambda heap: heap.options())
    assert game(notebook["Heap"](7)).value().nim_value() == 1
    exec(change, notebook)
    assert game(notebook["Heap"](7)).value().nim_value() == 3


def test_the_rules_own_cache_is_no_change():
    cache, calls = {}, []

    @cgt.impartial_game
    def cached(n):
        calls.append(n)
        return cache.setdefault(n, range(n))

    for n in range(9):
        (cached(n) + cached(0)).value()
    assert calls == list(range(9))


def test_a_state_that_is_known_by_its_identity_may_change():
    class Node:
        children = ()

    game, root = cgt.impartial_game(lambda node: node.children), Node()
    assert game(root).value() == 0
    root.children = [Node()]
    assert str(game(root).value()) == "*"


def test_a_table_refuses_rules_that_changed_under_it():
    most = 2
    game = cgt.impartial_game(lambda n: range(max(n - most, 0), n))
    finished, waiting = cgt.table(game, "{n}", [7]), cgt.table(game, "{n}", [7])
    rows = list(finished)
    most = 3
    assert list(finished) == rows
    with pytest.raises(cgt.RulesError, match="has been assigned"):
        list(waiting)


def test_tables_that_take_turns_do_not_disturb_each_other():
    class Lazy(cgt.ImpartialGame):
        @functools.cached_property
        def takes(self):
            return [1, 2]

        def moves(self, n):
            return [n - take for take in self.takes if take <= n]

    game = Lazy()
    tables = [cgt.table(game, "{n}", range(6)) for _ in "ab"]
    assert [first == second for first, second in zip(*tables, strict=True)] == [True] * 6


def test_a_copy_is_another_game_and_leaves_the_name():
    class Most(cgt.ImpartialGame):
        def moves(self, n):
            return range(max(n - self.most[0], 0), n)

    game = Most()
    game.most = [2]
    other = copy.deepcopy(game)
    other.most[0] = 3
    assert [rules(7).value().nim_value() for rules in (game, other)] == [1, 3]
    assert cgt.ruleset("most") is game and str(cgt.value('most("7")')) == "*"
    assert copy.deepcopy(game(7)) == game(7)


def test_the_gallery_leaves_a_name_to_the_user():
    script = (
        "import cgtkit as cgt; mine = cgt.game(lambda *_: [], name='cutcake');"
        "assert cgt.gallery.cutcake(1, 3).value() == 2; assert cgt.value('cutcake(\"1,3\")') == 0"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_states_of_an_option_do_not_pass_for_numbers():
    after = cgt.impartial_game(kayles)(2).moves(cgt.LEFT)[0].after
    assert str(after.value()) == "*"
    with pytest.raises(TypeError, match="holds states"):
        after.state.value()


def test_a_changed_attribute_is_noticed():
    class Take(cgt.ImpartialGame):
        most = 1

        def moves(self, n):
            return range(max(n - self.most, 0), n)

    game = Take()
    assert str(game(7).value()) == "*"
    game.most = 3
    assert str(game(7).value()) == "*3"


def test_each_position_is_expanded_once_and_on_the_calling_thread():
    calls, threads = 0, set()

    @cgt.game
    def counted(row, player):
        nonlocal calls
        calls += 1
        threads.add(threading.get_ident())
        return toppling(row, player)

    counted("lr" * 40).value(threads=4, method="exhaustive")
    assert calls == 2 * 160
    counted("lr" * 39).value()
    assert calls == 2 * 160
    counted("llr" * 14).value(threads=4, method="search")
    (counted("lrrl" * 12) + counted("llr" * 14)).outcome(threads=4)
    assert threads == {threading.get_ident()}


def test_the_search_spares_most_calls_of_the_rules():
    dominoes = {
        cgt.LEFT: [0b100001 << cell for cell in range(15)],
        cgt.RIGHT: [0b11 << cell for cell in range(20) if cell % 5 < 4],
    }

    def calls_by(method):
        calls = 0

        @cgt.game
        def domineering(taken, player):
            nonlocal calls
            calls += 1
            return [taken | domino for domino in dominoes[player] if not taken & domino]

        assert domineering(0).value(method=method) == cgt.value('domineering("4x5")')
        return calls

    assert calls_by("search") < calls_by("exhaustive") / 3


def test_a_game_may_have_the_name_of_a_compiled_one(request):
    request.addfinalizer(_ruleset.REPLACED.clear)

    @cgt.impartial_game
    def nim(n):
        return [n - 1] * (n > 0)

    assert nim.name == "my-nim" and nim(2).value() == cgt.value('my_nim("2")') == 0
    with pytest.warns(UserWarning, match="yours is `my-nim`"):
        assert str(cgt.position("nim", "2").value()) == "*2"


@pytest.mark.parametrize("method", ["moves", "split", "normalize"])
@pytest.mark.parametrize("question", ["value", "outcome"])
def test_an_exception_comes_back_as_it_was(method, question):
    error, broken = KeyError("mine"), [True]

    def fail(self, strip, *rest):
        if broken and len(strip) < 12:
            raise error
        return getattr(LinearClobber, method)(self, strip, *rest)

    ask = getattr(type("Broken", (LinearClobber,), {method: fail})()("(xxo)^5"), question)
    with pytest.raises(KeyError) as raised:
        ask()
    assert raised.value is error and raised.traceback[-1].name == "fail"
    broken.clear()
    assert ask() == getattr(cgt.position("clobber", "(xxo)^5"), question)()


@pytest.mark.skipif(sys.version_info < (3, 11), reason="exceptions have no notes")
def test_an_exception_names_the_position():
    with pytest.raises(ZeroDivisionError) as raised:
        cgt.game(lambda n, _: [n - n // n], name="slip")(3).value()
    assert raised.value.__notes__ == ["while listing the moves of Left from slip(0)"]


@pytest.mark.parametrize(
    ("rules", "error", "message"),
    [
        (lambda n: None, TypeError, "must yield"),
        (lambda n: "ab", TypeError, "must yield"),
        (lambda n: [[n]], TypeError, "unhashable"),
        (lambda n: [(n + 1) % 5], cgt.RulesError, "play never ends"),
        (lambda n: [cgt.Sum(n, 0)], cgt.RulesError, "play never ends"),
        (lambda n: iter(int, 1), cgt.LimitError, "more than 1048576 moves"),
    ],
)
def test_wrong_rules_get_an_error(rules, error, message):
    for game in [cgt.impartial_game(rules), cgt.game(lambda n, _: rules(n))]:
        with pytest.raises(error, match=message):
            game(3).value()


def test_a_state_that_broke_the_rules_is_not_kept():
    game = cgt.impartial_game(lambda heap: [(k,) for k in range(heap[0])])
    with pytest.raises(TypeError):
        game((3.0,)).value()
    assert str(game((3,)).value()) == "*3"


def test_integers_with_one_hash_or_too_many_bits_keep_apart():
    starts = [-2, -1, 2**61 - 3, 2**63 - 2, 2**64 - 2, -(2**63) - 2]
    for start, kind in itertools.product(starts, [list, iter]):
        game = cgt.impartial_game(lambda n, start=start, kind=kind: kind(range(start, n)))
        assert [game(start + k).value() for k in (4, 1, 0)] == [*map(cgt.value, ["*4", "*", "0"])]


def test_a_loop_ends_the_search_too():
    with pytest.raises(cgt.RulesError, match="earlier position|never ends"):
        cgt.game(lambda n, _: [(n + 1) % 5])(0).outcome()


def test_long_play_and_deep_rules_need_no_stack_of_pythons():
    @functools.lru_cache(maxsize=0)
    def down(depth):
        return depth and down(depth - 1)

    game = cgt.impartial_game(lambda n: [n - 1 + down(200 * (n % 50 == 0))] * (n > 0))
    assert str(game(50_001).value()) == "*"


def test_rules_may_call_the_engine():
    @cgt.impartial_game
    def nested(n):
        with pytest.raises(ValueError):
            cgt.value("{")
        return [k for k in range(n) if nested(k).value() == 0]

    assert [str(nested(n).value()) for n in (40, 0)] == ["*", "0"]


def test_a_state_is_any_hashable_object():
    @dataclass(frozen=True)
    class Heap:
        size: int

        def __hash__(self):
            return 7

    game = cgt.impartial_game(lambda heap: map(Heap, range(heap.size)))
    assert str(game(Heap(9)).value()) == "*9"
    with pytest.raises(TypeError, match="must be hashable"):
        game([9])
    with pytest.raises(ValueError, match="does not read back"):
        cgt.impartial_game(kayles, examples=[Heap(9)])


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("3", 3),
        ("-3,5", (-3, 5)),
        ("[1, [2]]", (1, (2,))),
        ("{{1}, {2}}", frozenset({frozenset({1}), frozenset({2})})),
        ("(lr)^2", "lrlr"),
        ("(lr)^0", ""),
        ("...", "..."),
        ("1#2", "1#2"),
        ("0110", "0110"),
        ("'110'", "110"),
        ("Sum(1, 'a')", cgt.Sum(1, "a")),
        pytest.param("1+" * 10**5, "1+" * 10**5, id="long"),
        pytest.param("1+" * 10**5 + "1", "1+" * 10**5 + "1", id="deep"),
        pytest.param("-" * 10**5 + "1", "-" * 10**5 + "1", id="signs"),
    ],
)
def test_text_is_a_literal_or_else_a_string(text, state):
    assert cgt.position(cgt.game(toppling), text).state == state


def test_the_text_of_a_literal_state_reads_back():
    game, rng = cgt.game(toppling), random.Random(4)

    def state(depth):
        kind = rng.randrange(5 if depth else 3)
        if kind >= 3:
            return (tuple, frozenset)[kind - 3](state(depth - 1) for _ in range(rng.randrange(3)))
        word = "".join(rng.choices("x1.,#^()'\" \t\n\\é-", k=rng.randrange(5)))
        return [word, rng.randint(-9, 99), rng.choice([None, True, "True", "set()", "Sum()"])][kind]

    for _ in range(2000):
        position = game(state(2))
        assert cgt.position(game, str(position)) == position
    assert _text.write("xo.") == "xo."


def test_the_wrong_decorator_is_refused_at_once():
    with pytest.raises(TypeError, match=r"take \(state, player\).*impartial_game"):
        cgt.game(kayles)
    with pytest.raises(TypeError, match=r"take \(state\).*cgtkit\.game"):
        cgt.impartial_game(toppling)
    assert cgt.game(lambda n, *_: range(n))(1).value() == cgt.value("*")
