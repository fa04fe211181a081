import threading
import time
import weakref
from fractions import Fraction
from itertools import count, islice, product

import networkx as nx
import numpy as np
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

STRIPS = ["".join(cells) for cells in product("xo", repeat=6)]


@pytest.mark.parametrize(
    ("game", "arguments"),
    [
        ("domineering", {"size": "3x3", "where": "temperature(g) > 0", "show": "mean,cells"}),
        ("domineering", {"size": "3x3", "maximize": "temperature(g)", "top": 4, "distinct": True}),
        ("clobber", {"size": "2x4", "sample": 40, "seed": 3, "shard": "2/3", "show": "uptimal"}),
        (strip, {"size": 6, "where": "lefts == 3 and g != 0", "show": "lefts,outcome"}),
        (strip, {"size": 6, "distinct": True}),
    ],
)
def test_hits_are_those_of_the_command_line(game, arguments):
    words = ["search", cgt.ruleset(game).name]
    for name, given in arguments.items():
        words += [f"--{name}"] if given is True else [f"--{name}", given]
    rows = as_json(cgt.search(game, **arguments))
    assert len(rows) > 3
    assert [list(row.items()) for row in rows] == [list(row.items()) for row in json_lines(*words)]


@pytest.mark.parametrize("game", ["clobber", strip])
def test_a_list_or_a_file_has_the_hits_of_the_command_line(game, tmp_path):
    file, name = tmp_path / "list.txt", cgt.ruleset(game).name
    file.write_text("\ufeff" + "\r\n".join(STRIPS), encoding="utf-8", newline="")
    expected = json_lines(
        "search", name, "--from", "-", "--where", "g > 0", input="\n".join(STRIPS)
    )
    assert as_json(cgt.search(game, positions=STRIPS, where="g > 0")) == expected
    with file.open(encoding="utf-8") as lines:
        assert as_json(cgt.search(game, positions=lines, where="g > 0")) == expected


@pytest.mark.parametrize("threads", [1, 3])
def test_a_search_that_pauses_often_is_a_plain_loop(threads):
    boards = ["".join(cells) for cells in product("xo.", repeat=7)]
    expected = [board for board in boards if cgt.position("clobber", board).value() > 0]
    hits = cgt.search("clobber", positions=iter(boards), where="g > 0", threads=threads)
    assert [hit["input"] for hit in hits] == expected
    assert hits.examined == len(boards)


def test_states_without_text_come_back_as_they_were_given():
    heaps = [Heap(n) for n in range(30)]
    hits = list(cgt.search(take_three, positions=heaps, where="g == 0"))
    assert [hit["line"] for hit in hits] == list(range(1, 31, 4))
    assert all(hit["input"] is heaps[hit["line"] - 1] for hit in hits)
    best = cgt.search(take_three, positions=heaps, maximize="birthday(g)", top=2, distinct=True)
    assert [(hit["input"], hit["score"]) for hit in best] == [(Heap(3), 3), (Heap(2), 2)]


def test_graphs_arrays_and_positions_are_searched():
    graphs = [nx.path_graph(n) for n in range(1, 7)]
    hits = list(cgt.search("snort", positions=graphs, show="vertices"))
    assert [hit["value"] for hit in hits] == [cgt.position("snort", g).value() for g in graphs]
    assert all(
        hit["input"] is g and hit["vertices"] == len(g) for hit, g in zip(hits, graphs, strict=True)
    )
    boards = [np.array([list("xo")]), cgt.position("clobber", "xxo"), "xoo"]
    assert [str(hit["value"]) for hit in cgt.search("clobber", positions=boards)] == ["*", "^", "v"]


def test_pandas_takes_the_hits():
    hits = cgt.search(
        "domineering", "3x3", maximize="temperature(g)", show={"zero": lambda g: g == 0}
    )
    frame = pd.DataFrame(hits)
    assert list(frame) == ["position", "value", "score", "zero"]
    assert [type(frame[label][0]) for label in frame] == [str, cgt.Value, Fraction, np.bool_]
    assert list(frame.score) == [g.temperature() for g in frame.value]
    assert str(hits).endswith("10 hits among 168 positions")
    assert list(cgt.search("clobber", positions=[])) == []


def test_rules_and_positions_run_on_the_calling_thread():
    threads = set()

    @cgt.impartial_game
    def watched(n):
        threads.add(threading.current_thread())
        return range(n)

    def strips():
        for text in STRIPS:
            threads.add(threading.current_thread())
            yield text

    assert len(list(cgt.search(watched, positions=range(9), threads=4))) == 9
    assert len(list(cgt.search("clobber", positions=strips(), threads=4))) == len(STRIPS)
    assert list(cgt.search("clobber", "1x2", where='g == watched("1")', threads=4))
    assert threads == {threading.current_thread()}


def test_the_first_hit_waits_for_no_other_position():
    @cgt.impartial_game
    def endless(n):
        assert n < 2
        return range(n)

    assert next(iter(cgt.search(endless, positions=count(1))))["input"] == 1
    assert next(iter(cgt.search("domineering", positions=["2x2", "9x9"])))["input"] == "2x2"
    assert next(iter(cgt.search("domineering", "6x6")))["value"] == 0


def test_an_abandoned_search_does_no_work_and_lets_go_of_its_positions():
    taken = count()
    heaps = (str(next(taken)) for _ in count())
    hits, alive = cgt.search("nim", positions=heaps), weakref.ref(heaps)
    del heaps
    assert len(list(islice(hits, 3))) == 3
    before = hits.examined, next(taken)
    time.sleep(0.1)
    assert (hits.examined, next(taken) - 1) == before
    del hits
    assert alive() is None


def test_displaced_items_are_not_kept():
    alive = weakref.WeakSet()

    def heaps():
        for heap in map(Heap, range(300)):
            alive.add(heap)
            yield heap
        assert len(alive) < 20

    # The engine remembers states, so these objects only stand for theirs.
    class Counted(cgt.ImpartialGame):
        def moves(self, n):
            return ()

        def __call__(self, heap):
            return super().__call__(heap.tokens)

        def measures(self):
            return {"size": lambda n: n}

    best = cgt.search(Counted(), positions=heaps(), maximize="size", top=2)
    assert [hit["input"] for hit in best] == [Heap(299), Heap(298)]


def test_a_long_search_forgets_its_first_hits(monkeypatch):
    monkeypatch.setattr("cgtkit._search.REMEMBERED", 10)
    hits = cgt.search(kayles, positions=range(25))
    assert [hit["input"] for hit in hits] == list(range(25))
    assert len(hits.rows) <= 10
    with pytest.raises(RuntimeError, match="too many hits"):
        list(hits)


@pytest.mark.parametrize("game", ["domineering", kayles])
def test_a_time_limit_keeps_the_hits_before_it(game):
    positions = ["2x2", "9x9"] if game == "domineering" else [1, 50_000]
    hits = cgt.search(game, positions=positions, timeout=0.5)
    with pytest.raises(cgt.LimitError, match=r"time limit of 0\.5 s") as caught:
        list(hits)
    assert [hit["line"] for hit in caught.value.rows] == [1]
    with pytest.raises(RuntimeError, match="stopped"):
        list(hits)


def test_the_time_between_hits_does_not_count():
    for hit in cgt.search(kayles, positions=range(3), timeout=1):
        time.sleep(1.1 * (hit["line"] == 1))
    assert hit["line"] == 3


def test_a_full_store_is_replaced_and_only_a_position_that_does_not_fit_fails():
    query = {"size": "5x5", "sample": 600, "where": "g > 1"}
    cramped = cgt.search("domineering", **query, max_memory="300K")
    assert list(cramped) == list(cgt.search("domineering", **query))
    with pytest.raises(cgt.LimitError, match="line 2") as caught:
        list(cgt.search("domineering", positions=["2x2", "8x8"], max_memory="100K"))
    assert (caught.value.limit, len(caught.value.rows)) == ("memory", 1)


@pytest.mark.parametrize(
    ("game", "source"),
    [
        ("domineering", {"size": "7x7"}),
        ("domineering", {"positions": ["9x9"] * 9}),
        ("nim", {"positions": map(str, count())}),
        (kayles, {"positions": count()}),
    ],
)
def test_ctrl_c_stops_a_search_and_progress_is_shown(game, source):
    lines = []
    with interrupted(lambda: lines):
        list(cgt.search(game, **source, where="g == 1/1024", progress=lines.append))
    assert lines[-1].endswith("positions, 0 match")
    assert len(list(cgt.search("nim", positions=["1"]))) == 1


@pytest.mark.parametrize(("game", "good"), [("clobber", "xo"), (toppling, "lr")])
@pytest.mark.parametrize("query", [{}, {"maximize": "mean(g)"}])
def test_an_exception_of_the_positions_comes_after_the_hits_before_it(game, good, query):
    def failing():
        yield from [good, good]
        raise KeyError("no more")

    with pytest.raises(KeyError, match="no more") as caught:
        list(cgt.search(game, positions=failing(), **query))
    assert caught.traceback[-1].name == "failing"
    assert len(caught.value.rows) == 2


def test_a_measure_that_raises_spoils_neither_the_hits_nor_the_file(tmp_path):
    broken = threading.Event()

    class Fragile(cgt.ImpartialGame):
        def moves(self, n):
            return ()

        def measures(self):
            return {"size": lambda n: 1 // 0 if n == 5 and broken.is_set() else n}

    game = Fragile()
    query = {"positions": range(9), "where": "size < 2", "out": tmp_path / "out"}
    broken.set()
    with pytest.raises(ZeroDivisionError) as caught:
        list(cgt.search(game, **query))
    assert [hit["input"] for hit in caught.value.rows] == [0, 1]
    broken.clear()
    resumed = cgt.search(game, **query, resume=True)
    assert [hit["input"] for hit in resumed] == [0, 1]


@pytest.mark.parametrize("query", [{"where": "g == 0"}, {"distinct": True}])
def test_a_resumed_search_has_the_hits_of_an_unbroken_one(query, tmp_path):
    def heaps(failing=None):
        for n in range(20):
            assert n != failing
            yield Heap(n)

    file, whole = tmp_path / "hits.jsonl", list(cgt.search(take_three, positions=heaps(), **query))
    with pytest.raises(AssertionError):
        list(cgt.search(take_three, positions=heaps(failing=9), **query, out=file))
    with pytest.raises(OSError, match="exists"):
        list(cgt.search(take_three, positions=heaps(), **query, out=file))
    for again in [{"resume": True}, {"resume": True}, {"force": True}]:
        assert list(cgt.search(take_three, positions=heaps(), **query, out=file, **again)) == whole


def test_the_command_line_merges_the_files_of_shards(tmp_path):
    files = [tmp_path / f"{shard}.jsonl" for shard in (1, 2)]
    for shard, file in enumerate(files, 1):
        first = cgt.search("clobber", "2x3", shard=(shard, 2), out=file)
        next(iter(first))
        first.close()
        list(cgt.search("clobber", "2x3", shard=(shard, 2), out=file, resume=True))
    assert json_lines("merge", *files) == as_json(cgt.search("clobber", "2x3"))
    assert "position" in command_line("merge", *files)


def test_two_games_of_one_name_have_their_own_hits():
    def make(most):
        return cgt.impartial_game(lambda n: range(max(n - most, 0), n), name="take-some")

    for most, game in [(2, make(2)), (3, make(3))]:
        hits = cgt.search(game, positions=range(9), where="g == 0")
        assert [hit["input"] for hit in hits] == list(range(0, 9, most + 1))


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({}, ValueError, "either"),
        ({"size": "2x2", "positions": []}, ValueError, "either"),
        ({"size": "2x"}, ValueError, "size"),
        ({"size": "2x2", "top": 3}, ValueError, "maximize"),
        ({"size": "2x2", "maximize": "mean(g)", "top": 0}, ValueError, "top"),
        ({"size": "2x2", "sample": 1, "seed": -1}, ValueError, "seed"),
        ({"size": "2x2", "shard": (0, 2)}, ValueError, "no shard"),
        ({"size": "2x2", "where": lambda g: True}, TypeError, "expression"),
        ({"size": "2x2", "where": "h > 1"}, ValueError, "`h`"),
        ({"size": "2x2", "show": {"value": "mean"}}, ValueError, "every hit"),
        ({"size": "2x2", "resume": True}, ValueError, "out"),
        ({"positions": "xo"}, TypeError, "list"),
        ({"positions": 5}, TypeError, "iterable"),
        ({"positions": ["xo", "xq"]}, ValueError, "positions, line 2"),
        ({"positions": [kayles(1)]}, ValueError, "one of skittles"),
        ({"positions": [], "sample": 2}, ValueError, "sample"),
    ],
)
def test_bad_searches_say_what_is_wrong(arguments, error, words):
    with pytest.raises(error, match=words):
        list(cgt.search("clobber", **arguments))


def test_a_function_has_no_family():
    with pytest.raises(ValueError, match="positions="):
        cgt.search(kayles, 5)
