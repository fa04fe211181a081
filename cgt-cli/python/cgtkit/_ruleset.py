"""Every game by name, whether it is compiled or written in Python."""

from __future__ import annotations

import warnings

from cgtkit._engine import Entry, Part
from cgtkit._position import Position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

BY_NAME: dict[str, Ruleset] = {}
"""The compiled games that have been asked for, and the latest Python game of each name."""
REPLACED: dict[str, str] = {}
"""The compiled games whose names Python games have asked for, and the names that those got."""


class Ruleset:
    """The rules of a game. Calling it gives a position."""

    __module__ = "cgtkit"

    name: str = ""
    """The name in `position`, in tables and on the command line."""
    summary: str = ""
    """The rules in a sentence or two."""
    syntax: str = ""
    """How a position is written."""
    examples: Sequence[str] = ()
    """The texts of some small positions."""

    _entry: Entry

    @property
    def is_impartial(self) -> bool:
        """Whether both players always have the same moves."""
        return self._entry.is_impartial

    def __call__(self, position: Any, /, *more: Any) -> Position:
        """The position that has this text, or that a graph, an array or some heaps stand for."""
        position = (position, *more) if more else position
        if isinstance(position, Position) and position.game is self:
            return position
        if not isinstance(position, str):
            text = self._converted(position)
            if text is None:
                kind = type(position).__name__
                raise TypeError(f"a position of {self.name} is text, not {kind}: {self.syntax}")
            position = text
        return self._read(position)

    def _converted(self, thing: object) -> str | None:
        from cgtkit._convert import to_text

        return to_text(self, thing)

    def _read(self, text: str) -> Position:
        part, note = self._entry.parse(text)
        if note is not None:
            warnings.warn(note, stacklevel=3)
        return Position._of(self, part)

    def _part(self, state: Any) -> Part:
        """The inverse of `Part.state`."""
        return self._entry.parse(state)[0] if isinstance(state, str) else Part.of_value(state)

    def _adopt(self, entry: Entry, *, takes_name: bool = True) -> None:
        vars(self).update(
            _entry=entry,
            name=entry.name,
            summary=entry.summary,
            syntax=entry.syntax,
            examples=tuple(entry.examples),
        )
        if not takes_name:
            return
        if entry.name in BY_NAME:
            BY_NAME[entry.name]._entry.forget()
        BY_NAME[entry.name] = self

    def __repr__(self) -> str:
        return f"<game {self.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return load_ruleset, (self.name,)


def ruleset(game: str | Ruleset, /) -> Ruleset:
    """The game that has this name, in any letter case and with `_` for `-`."""
    if isinstance(game, Ruleset):
        return game
    if not isinstance(game, str):
        raise TypeError(f"expected a game or its name, not {game!r}")
    found = load_ruleset(game)
    if found.name in REPLACED:
        own = REPLACED[found.name]
        warnings.warn(f"`{game}` is the built-in game, and yours is `{own}`", stacklevel=3)
    return found


def load_ruleset(game: str) -> Ruleset:
    """Pickles call this by name."""
    if game not in BY_NAME:
        game = Entry.resolve(game)
        if game not in BY_NAME and (entry := Entry.compiled(game)):
            Ruleset()._adopt(entry)
    return BY_NAME[game]


def games() -> list[Ruleset]:
    """Every game, in the order of their names."""
    return [load_ruleset(name) for name in Entry.names()]


def position(game: str | Ruleset, text: Any, /) -> Position:
    """A position of any game, from its text as the command line reads it.

    A networkx graph, a NumPy array or the state of a Python game may stand in place of the text.
    """
    game = ruleset(game)
    return game._read(text) if isinstance(text, str) else game(text)
