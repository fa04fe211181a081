"""Writes a networkx graph, a NumPy array, a list or a number as the text of a position.

Neither library is imported: their objects are known by their methods. Texts of different kinds can
look alike, as `1,2` is two heaps or two vertices, so what kind of position a game has is found
by offering small texts to its parser.
"""

from __future__ import annotations

import operator
from collections.abc import Hashable, Mapping
from typing import Any

from cgtkit._game import PythonRuleset
from cgtkit._ruleset import Ruleset

_MOST_CELLS = 1 << 22
_VERTEX_NUMBERS = 1 << 32

_LETTERS = {
    **dict.fromkeys(("left", "l", "blue", "b"), "L"),
    **dict.fromkeys(("right", "r", "red"), "R"),
    **dict.fromkeys(("either", "e", "green", "g"), "E"),
}

# One edge, as each kind of graph game writes it.
_PLAIN, _COLOURED, _WEIGHTED = "0-1", "0-1:L", "0-1,0:1,1:1"


def to_text(ruleset: Ruleset, thing: object) -> str | None:
    """The text of `thing` in a game, or None if it is not something that is converted.

    Raises ValueError if the text would be misread. Whether it is valid is for the parser to say.
    """
    if all(hasattr(thing, name) for name in ("nodes", "edges", "is_directed")):
        return _graph_text(ruleset, thing)
    if isinstance(ruleset, PythonRuleset) and _is_hashable(thing):
        return _state_text(ruleset, thing)
    if hasattr(thing, "tolist") or isinstance(thing, (int, list, tuple, range)):
        return _array_text(ruleset, _plain(thing))
    return None


def _is_hashable(thing: object) -> bool:
    try:
        hash(thing)
    except TypeError:
        return False
    return True


def _state_text(game: PythonRuleset[Any], state: object) -> str | None:
    """Lets a Python game's parser judge a state, so that its rules never meet a bad one."""
    if not game._overrides("format"):
        return None
    try:
        text = game.format(state)
        read = game.parse(text)
    except Exception as error:
        if isinstance(state, int):
            return _array_text(game, state)
        raise ValueError(f"{state!r:.60} is not a position of {game.name}: {error}") from error
    if read == state:
        return None
    return _array_text(game, state) if isinstance(state, int) else text


def _read(ruleset: Ruleset, text: str) -> object:
    """The state that has this text, or None if the game has none."""
    try:
        return ruleset._entry.parse(text)[0].state()
    except Exception:  # noqa: BLE001
        # A parser in Python may fail in any way on text that is not its kind.
        return None


def _reads(ruleset: Ruleset, text: str, unlike: str) -> bool:
    """Whether the game reads `text`, and does not just pass over what sets it apart."""
    state = _read(ruleset, text)
    return state is not None and state != _read(ruleset, unlike)


def _reads_anything(ruleset: Ruleset) -> bool:
    return _reads(ruleset, "?", unlike="!")


def _edge_style(ruleset: Ruleset) -> str | None:
    """How the game writes an edge, or None if it is not played on graphs."""
    if _reads_anything(ruleset):
        raise ValueError(
            f"the parser of {ruleset.name} accepts any text, so it does not show what kind of "
            "position the game has; give the text, or make `parse` refuse what is no position"
        )
    edges = (_PLAIN, _COLOURED, _WEIGHTED)
    return next((edge for edge in edges if _reads(ruleset, edge, edge.replace("-", ","))), None)


def _graph_text(ruleset: Ruleset, graph: Any) -> str:
    style = _edge_style(ruleset)
    if style is None:
        raise ValueError(f"{ruleset.name} is not played on a graph")
    if graph.is_directed():
        raise ValueError("this graph is directed; to drop the directions, use `to_undirected()`")
    is_grounded = _read(ruleset, style.replace("0", "2")) is None
    nodes = dict(graph.nodes(data=True))
    numbers = _grounded_numbers(nodes) if is_grounded else _numbers(nodes)

    items: list[str] = []
    ends: set[Hashable] = set()
    names = ("owner", "color", "colour") if style == _COLOURED else ("owner",)
    for a, b, data in graph.edges(data=True):
        owner = next((data[name] for name in names if data.get(name) is not None), None)
        if owner is None and style == _COLOURED:
            raise ValueError(f"the edge {(a, b)!r} needs the attribute `owner` or `color`")
        items.append(f"{numbers[a]}-{numbers[b]}{_label(owner, (a, b))}")
        ends.update((a, b))
    for node, data in nodes.items():
        labels = [] if data.get("owner") is None else [_label(data["owner"], node)]
        if style == _WEIGHTED:
            if "weight" not in data:
                raise ValueError(f"the node {node!r} needs the attribute `weight`")
            labels.append(f":{_whole(data['weight'])}")
        items += [f"{numbers[node]}{label}" for label in labels]
        if not (labels or node in ends or is_grounded):
            items.append(str(numbers[node]))
    return ",".join(items) or "."


def _own_numbers(nodes: Mapping[Any, object]) -> dict[Hashable, int] | None:
    """The nodes as numbers of vertices, if they all are such."""
    try:
        numbers = {node: operator.index(node) for node in nodes}
    except TypeError:
        return None
    return numbers if all(0 <= number < _VERTEX_NUMBERS for number in numbers.values()) else None


def _numbers(nodes: Mapping[Hashable, object]) -> dict[Hashable, int]:
    return _own_numbers(nodes) or {node: number for number, node in enumerate(nodes)}


def _grounded_numbers(nodes: Mapping[Hashable, Mapping[str, object]]) -> dict[Hashable, int]:
    """As `_numbers`, for a game in which vertex 0 is the ground."""
    ground = {node: 0 for node, data in nodes.items() if data.get("ground")}
    numbers = _own_numbers(nodes)
    if numbers is not None and list(ground) in ([], [0]):
        return numbers
    if not ground:
        raise ValueError("give the nodes that are on the ground the attribute `ground=True`")
    others = (node for node in nodes if node not in ground)
    return ground | {node: number for number, node in enumerate(others, 1)}


def _label(owner: object, holder: object) -> str:
    if owner is None:
        return ""
    if not isinstance(owner, str) or owner.lower() not in _LETTERS:
        raise ValueError(
            f"{holder!r} has the owner {owner!r}, but an owner is cgt.LEFT, cgt.RIGHT, "
            "'L', 'R', 'E', 'blue', 'red' or 'green'"
        )
    return ":" + _LETTERS[owner.lower()]


def _check_size(cells: int) -> None:
    if cells > _MOST_CELLS:
        raise ValueError(f"an array that is a position has at most {_MOST_CELLS} entries")


def _plain(thing: Any) -> Any:
    """A row or a cell of a list, which may itself come from NumPy, in Python's own types."""
    if hasattr(thing, "tolist"):
        _check_size(getattr(thing, "size", 0))
        return thing.tolist()
    return thing[: _MOST_CELLS + 1] if isinstance(thing, range) else thing


def _is_row(thing: object) -> bool:
    return isinstance(thing, (list, tuple, range))


def _array_text(ruleset: Ruleset, array: Any) -> str:
    is_single = not _is_row(array)
    entries = [array] if is_single else _plain(array)
    is_table = len(entries) > 0 and _is_row(_plain(entries[0]))
    rows = entries if is_table else [entries]
    width = len(_plain(rows[0]))
    _check_size(len(rows) * width)
    cells: list[Any] = []
    for number, row in enumerate(map(_plain, rows), 1):
        if not _is_row(row) or len(row) != width:
            raise ValueError(f"row {number} is not a list of {width} cells, as row 1 is")
        cells += map(_plain, row)
    if any(map(_is_row, cells)):
        raise ValueError("an array that is a position has one or two dimensions")

    if cells and all(isinstance(cell, str) for cell in cells):
        # Letters may be a stalk of Hackenbush, but a dot would be the empty graph.
        if cells == ["."] and not _reads_anything(ruleset):
            _refuse_in_graph_game(ruleset)
        return _board(_checked_letters(cells), width)
    _refuse_in_graph_game(ruleset)
    letters = {} if is_single else _cell_letters(ruleset)
    if letters:
        return _board(_numbered_cells(ruleset, cells, letters), width)
    if is_table:
        raise ValueError(f"{ruleset.name} has no board of numbers; give characters, or its text")
    if any(isinstance(cell, bool) for cell in cells):
        raise ValueError("a heap is a whole number, not True or False")
    # Without the spaces, `1,500` would get a note about thousands.
    return ", ".join(str(_whole(cell)) for cell in cells) or "0"


def _refuse_in_graph_game(ruleset: Ruleset) -> None:
    if _edge_style(ruleset):
        raise ValueError(
            f"{ruleset.name} is played on a graph: give its text or a networkx graph, "
            "which `networkx.Graph(...)` makes from a list of edges or an adjacency matrix"
        )


def _whole(number: Any) -> int:
    """An int, or a float that is exactly one, as `numpy.zeros` gives."""
    if isinstance(number, float) and number.is_integer() and abs(number) < 2**53:
        return int(number)
    try:
        return operator.index(number)
    except TypeError:
        raise ValueError(f"expected a whole number, not {number!r:.40}") from None


def _checked_letters(cells: list[str]) -> str:
    for cell in dict.fromkeys(cells):
        if len(cell) != 1:
            raise ValueError(f"a cell is one character, not {cell!r:.40}; join rows with `|`")
        # These would be read as a size, a repeat, a separator or a file's name, or passed over.
        if cell.isnumeric() or cell.isspace() or cell in "|/,;:(){}^@…\ufeff":
            raise ValueError(f"{cell!r} cannot be a cell; an empty cell is '.'")
    return "".join(cells)


def _board(cells: str, width: int) -> str:
    return "|".join(cells[start : start + width] for start in range(0, len(cells), width or 1))


def _cell_letters(ruleset: Ruleset) -> dict[int, str]:
    """What numbers stand for on the game's board. It is empty if they stand for nothing."""
    if _reads(ruleset, "x.o", unlike="..."):
        return {0: ".", 1: "x", -1: "o"}
    return {0: ".", 1: "#"} if _reads(ruleset, ".#.", unlike="...") and _is_bare(ruleset) else {}


def _is_bare(ruleset: Ruleset) -> bool:
    """Whether a board has no pieces, under any letters, that a 1 could be meant for."""
    letters = "abcdefghijklmnopqrstuvwxyz"
    return all(_read(ruleset, f"{letter}..") is None for letter in letters + letters.upper())


def _numbered_cells(ruleset: Ruleset, cells: list[Any], letters: dict[int, str]) -> str:
    has_pieces = -1 in letters
    if has_pieces and any(isinstance(cell, bool) for cell in cells):
        raise ValueError("True does not say whose a piece is; write 1 for Left and -1 for Right")
    numbers = [_whole(cell) for cell in cells]
    wrong = next((number for number in numbers if number not in letters), None)
    if wrong is not None:
        meaning = "0 (empty), 1 (Left) or -1 (Right)" if has_pieces else "0 (free) or 1 (blocked)"
        raise ValueError(f"a cell of {ruleset.name} is {meaning}, not {wrong}")
    return "".join(letters[number] for number in numbers)
