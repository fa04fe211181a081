"""Graphs, arrays, lists and numbers as positions."""

import re
import subprocess
import sys

import networkx as nx
import numpy as np
import pytest

import cgtkit as cgt
from cgtkit import gallery

GRAPH_GAMES = ["snort", "col", "node-kayles", "arc-kayles", "fjords"]
EDGE_GAMES = ["hackenbush", "partizan-arc-kayles", "childish-hackenbush", "weighted-arc-kayles"]


def reads(name, thing, text):
    assert cgt.ruleset(name)(thing) == cgt.position(name, text)


def graph(edges=(), nodes=(), kind=nx.Graph):
    made = kind()
    made.add_nodes_from(nodes)
    made.add_edges_from(edges)
    return made


@pytest.mark.parametrize("name", GRAPH_GAMES)
@pytest.mark.parametrize(
    ("made", "text"),
    [
        (nx.path_graph(7), "path(7)"),
        (nx.cycle_graph(6), "cycle(6)"),
        (nx.star_graph(4), "star(4)"),
        (nx.complete_bipartite_graph(2, 3), "bipartite(2,3)"),
        (nx.grid_2d_graph(3, 4), "grid(3,4)"),
        (nx.petersen_graph(), "petersen(5,2)"),
        (nx.empty_graph(3), "0,1,2"),
        (nx.null_graph(), "."),
        (graph([(7, 3)], [9]), "3-7,9"),
        (graph([(np.int64(7), np.int64(3))]), "3-7"),
        (graph([("b", "a"), ("a", 5)], ["lone"]), "0,1-2,2-3"),
        (graph([(-1, 0), (0, 2**40)]), "0-1,1-2"),
        (graph([(0, 1), (0, 1)], kind=nx.MultiGraph), "0-1"),
        (graph([(0, 1, {"weight": 3, "color": "red"})], [(0, {"ground": True})]), "0-1"),
    ],
)
def test_graphs(name, made, text):
    reads(name, made, text)


@pytest.mark.parametrize("seed", range(10))
def test_random_graphs_agree_with_their_graph6(seed):
    made = nx.gnp_random_graph(8, 0.25, seed=seed)
    text = "g6:" + nx.to_graph6_bytes(made, header=False).decode()
    reads("snort", made, text)
    reads("snort", nx.relabel_nodes(made, lambda node: f"v{9 - node}"), text)


@pytest.mark.parametrize("name", ["snort", "col", "fjords"])
def test_owners_of_nodes_are_marks(name):
    nodes = [("a", {"owner": cgt.LEFT}), ("b", {"owner": None}), ("c", {"owner": "R"})]
    reads(name, graph([("a", "b")], nodes), "0-1,0:L,2:R")


def test_weights_of_nodes():
    made = graph([(0, 1)], [(0, {"weight": 2}), (1, {"weight": 3.0}), (2, {"weight": np.int8(1)})])
    reads("weighted-arc-kayles", made, "0-1,0:2,1:3,2:1")


@pytest.mark.parametrize("name", ["hackenbush", "childish-hackenbush"])
def test_pictures_on_the_ground(name):
    edges = [(0, 1, {"owner": cgt.LEFT}), (0, 1, {"color": "red"}), (1, 1, {"colour": "Green"})]
    reads(name, graph(edges, [0, 5], nx.MultiGraph), "0-1:L,0-1:R,1-1:E")
    feet = [("top", {}), ("a", {"ground": True}), ("b", {"ground": True})]
    arch = graph([("a", "top", {"owner": "L"}), ("b", "top", {"owner": "R"})], feet)
    reads(name, arch, "1-0:L,1-0:R")
    stalk = graph([(0, 1, {"owner": "L"}), (1, 2, {"owner": "R"})])
    assert cgt.ruleset(name)(stalk).value() >= 0
    stalk.nodes[2]["ground"] = True
    reads(name, stalk, "1-2:L,2-0:R")
    assert cgt.ruleset(name)(nx.null_graph()).value() == 0


def test_coloured_edges_need_no_ground():
    reads("partizan-arc-kayles", graph([("a", "b", {"color": "blue"})], ["c"]), "1-2:L")


@pytest.mark.parametrize(
    ("name", "made", "message"),
    [
        ("snort", nx.path_graph(3, nx.DiGraph), "directed"),
        ("snort", graph([(0, 0)]), "itself"),
        ("partizan-arc-kayles", graph([(0, 0, {"owner": "L"})]), "loop"),
        ("snort", graph(nodes=[(0, {"owner": 1})]), "0 has the owner 1"),
        ("snort", graph([(0, 1, {"owner": "L"})]), "no colour"),
        ("node-kayles", graph(nodes=[(0, {"owner": "L"})]), "no marks"),
        ("hackenbush", nx.path_graph(3), "needs the attribute `owner`"),
        ("hackenbush", graph([("a", "b", {"owner": "L"})]), "ground=True"),
        ("hackenbush", graph([(1, 2, {"owner": "L"})]), "does not reach the ground"),
        ("weighted-arc-kayles", nx.path_graph(2), "needs the attribute `weight`"),
    ],
)
def test_graphs_that_are_refused(name, made, message):
    with pytest.raises(ValueError, match=message):
        cgt.ruleset(name)(made)


@pytest.mark.parametrize(
    ("name", "thing", "text"),
    [
        ("clobber", np.array([list("xox"), list("o.o")]), "xox|o.o"),
        ("clobber", [["x"], ["o"]], "x|o"),
        ("clobber", ["x", "o"], "xo"),
        ("clobber", np.array([[1, -1, 0], [0, 1, -1]], np.int8), "xo.|.xo"),
        ("clobber", np.array([[1, -1, 0], [0, 1, -1]]).T, "x.|ox|.o"),
        ("clobber", [np.array([1, -1]), (0, np.int64(1))], "xo|.x"),
        ("clobber", [1, 1, -1], "xxo"),
        ("amazons", [list("x.#"), list("..o")], "x.#|..o"),
        ("nogo", np.zeros((2, 3)), "2x3"),
        ("domineering", np.zeros((4, 5)), "4x5"),
        ("domineering", np.eye(2, 3, dtype=bool), "#..|.#."),
        ("cram", [[0, 1], [0, 0]], ".#|.."),
        ("toads-and-frogs", np.array(list("tt.f")), "tt.f"),
        ("toppling-dominoes", list("lrre"), "lrre"),
        ("hackenbush", list("LRRL"), "LRRL"),
        ("nim", 7, "7"),
        ("nim", np.uint64(2**64 - 1), str(2**64 - 1)),
        ("nim", [1, 0, 1], "1,0,1"),
        ("nim", (1, 500), "1, 500"),
        ("nim", range(1, 4), "1,2,3"),
        ("nim", np.array([3.0, 4.0]), "3,4"),
        ("nim", [], "0"),
        ("wythoff", np.array([3, 5]), "3,5"),
        ("knights", np.array([[1, 0, 0], [0, 0, -1]]), "x..|..o"),
        ("push", [0, 1, -1], ".xo"),
        ("ski-jumps", [list(".L"), list("r.")], ".L|r."),
    ],
)
def test_arrays(name, thing, text):
    reads(name, thing, text)


@pytest.mark.parametrize(
    ("name", "thing", "message"),
    [
        ("clobber", [[1, 2]], "not 2"),
        ("clobber", np.ones((2, 2), bool), "whose a piece is"),
        ("clobber", [[1, 0], [1]], "row 2"),
        ("clobber", [[1, 0], 1], "row 2"),
        ("clobber", [[1, "o"]], "whole number"),
        ("clobber", np.array([[0.5, np.nan]]), "whole number"),
        ("clobber", np.ma.masked_equal([[1, -1]], 1), "whole number"),
        ("clobber", np.zeros((2, 2, 2)), "two dimensions"),
        ("clobber", ["xo", "ox"], "one character"),
        ("clobber", ["x", " ", "o"], "cannot be a cell"),
        ("clobber", ["x", "|", "o"], "cannot be a cell"),
        ("clobber", list("4x5"), "cannot be a cell"),
        ("clobber", np.broadcast_to(0, (10**6, 10**6)), "at most"),
        ("clobber", [[0] * 10**5] * 10**5, "at most"),
        ("nogo", [[1]], "no liberty"),
        ("domineering", [[0, -1]], "not -1"),
        ("domineering", (4, 5), "not 4"),
        ("toads-and-frogs", [[1, 0, -1]], "give characters"),
        ("ski-jumps", [[1, 0]], "give characters"),
        ("nim", [[1, 2], [3, 4]], "no board"),
        ("nim", ["1", "2"], "cannot be a cell"),
        ("nim", [-1], "negative"),
        ("nim", [True, False], "True or False"),
        ("nim", np.array([2.0**53]), "whole number"),
        ("nim", range(10**30), "at most"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_arrays_that_are_refused(name, thing, message):
    with pytest.raises(ValueError, match=message):
        cgt.ruleset(name)(thing)


@pytest.mark.parametrize("name", GRAPH_GAMES + EDGE_GAMES)
@pytest.mark.parametrize("thing", [0, [3, 4, 5], [], ["."], [[0]], [(0, 1), (1, 2)], np.eye(2)])
def test_a_graph_game_takes_no_numbers(name, thing):
    with pytest.raises(ValueError, match="is played on a graph"):
        cgt.ruleset(name)(thing)


@pytest.mark.parametrize("made", [nx.empty_graph(2), nx.null_graph(), nx.path_graph(2)])
def test_no_other_game_takes_a_graph(made):
    names = ["nim", "wythoff", "grundy", "clobber", "cram", "rewrite", "toppling-dominoes"]
    for name in [*names, "push", "turning", "knights", "all-but"]:
        with pytest.raises(ValueError, match="is not played on a graph"):
            cgt.ruleset(name)(made)


class LooseHeaps(cgt.ImpartialGame):
    def moves(self, heaps):
        return [(*heaps[:i], n, *heaps[i + 1 :]) for i, h in enumerate(heaps) for n in range(h)]

    def parse(self, text):
        return tuple(map(int, re.findall(r"\d+", text)))


class AnyRows(cgt.ImpartialGame):
    def moves(self, rows):
        return []

    def parse(self, text):
        return tuple(text.split("|"))


def test_a_parser_that_passes_over_signs_is_not_taken_for_another_kind():
    game = LooseHeaps()
    assert game([1, 0, 1]).state == game((1, 0, 1)).state == (1, 0, 1)
    with pytest.raises(ValueError, match="is not played on a graph"):
        game(nx.path_graph(3))


def test_a_parser_that_accepts_anything_gets_only_characters():
    game = AnyRows()
    assert game([list("ab"), list("c.")]).state == ("ab", "c.")
    for thing in (nx.path_graph(3), [1, 0]):
        with pytest.raises(ValueError, match="accepts any text"):
            game(thing)


def test_a_tuple_is_a_state_of_a_python_game_and_its_parser_judges_it():
    assert gallery.all_but(((2, 3), 20)) == gallery.all_but("2,3:20")
    assert gallery.knights(("X..", "..O")) == gallery.knights("x..|..o")
    with pytest.raises(ValueError, match="is not a position of knights: row 2"):
        gallery.knights(("x..", "o"))


def test_neither_library_is_imported():
    code = (
        "import sys, cgtkit as cgt; cgt.ruleset('nim')([1, 2]); cgt.ruleset('cram')([[0, 0]]);"
        "print({'numpy', 'networkx'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
