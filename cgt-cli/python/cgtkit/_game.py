"""Games that are written in Python, as a class or as one function."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from types import FunctionType
from typing import Any, Generic, overload

from cgtkit import _engine
from cgtkit._engine import Entry, Part, Picture
from cgtkit._player import Player
from cgtkit._position import Position, Sum
from cgtkit._ruleset import BY_NAME, REPLACED, Ruleset
from cgtkit._script import Negative, Script, State

DEFINED: list[PythonRuleset[Any]] = []
"""Every Python game of this process, also those that have lost their names."""


class _Registering(type):
    """Registers a game after its `__init__`, which may have set its name or its parameters."""

    def __call__(cls, *arguments: Any, **keywords: Any) -> Any:
        game = super().__call__(*arguments, **keywords)
        game._entry  # noqa: B018
        return game


class PythonRuleset(Ruleset, Generic[State], metaclass=_Registering):
    """What `Game` and `ImpartialGame` share."""

    loopy: bool = False
    """Whether play may come back to a state. Without this, such a cycle is an error."""

    def parse(self, text: str) -> State:
        """The state that `text` stands for. Bad text should raise a ValueError.

        Repeats such as `(xo)^3` have been written out. By default the text is read as a Python
        literal, and otherwise it is the state.
        """
        from cgtkit import _text

        return _text.read(text)  # type: ignore[return-value]

    def format(self, state: State) -> str:
        """The text of a state, which `parse` must read back."""
        from cgtkit import _text

        return _text.write(state)

    def split(self, state: State) -> Iterable[State]:
        """The independent parts of a state, whose values add up to its value.

        Misère and loopy play use it only if it is marked with `cgtkit.keeps_tree`.
        """
        return [state]

    def normalize(self, state: State) -> State | Negative[State]:
        """One state that stands for all the images of a part under symmetry.

        If the players have changed places in it, return `Negative(image)`. Misère and loopy play
        use it only if it is marked with `cgtkit.keeps_tree`.
        """
        return state

    def move_name(self, state: State, player: Player, option: Any) -> str:
        """The name of the move to `option`, which may be a `Sum`. By default it is its text."""
        return self._script.write(option)

    def picture(self, state: State) -> Picture | None:
        """What a state looks like. By default it is shown as its text."""
        return None

    def family(self, size: str) -> Iterable[State]:
        """The states of a size such as "12" or "3x4", smallest first, for searches."""
        raise ValueError("this game does not list its positions")

    def measures(self) -> Mapping[str, Callable[[State], int]]:
        """Counts of a state by name, for the expressions of tables and searches.

        One whose name begins with `is_` or `has_` is true or false.
        """
        return {}

    def __call__(self, state: Any, /, *more: Any) -> Position:
        """The position that has this state. Several arguments are one tuple.

        A game with its own `parse` reads a string as text, and takes a graph or an array too.
        """
        state = (state, *more) if more else state
        if isinstance(state, Position) and state.game is self:
            return state
        if self._overrides("parse"):
            text = state if isinstance(state, str) else self._converted(state)
            if text is not None:
                return self._read(text)
        try:
            hash(state)
        except TypeError as error:
            advice = "use a tuple for a list, and a frozenset for a set"
            raise TypeError(
                f"a state of {self.name} must be hashable ({error}): {advice}"
            ) from None
        return Position._of(self, self._part(state))

    def _part(self, state: Any) -> Part:
        return self._entry.part(state)

    def _overrides(self, method: str) -> bool:
        own = getattr(self, method)
        return getattr(own, "__func__", own) is not getattr(PythonRuleset, method)

    @cached_property
    def _script(self) -> Script:
        return Script(self, self._overrides)

    @cached_property
    def _entry(self) -> Entry:  # type: ignore[override]
        """Registers the game."""
        name, script = self.name or _name_from(type(self).__name__), self._script
        impartial = isinstance(self, ImpartialGame)
        moves = getattr(self, "moves", None)
        if getattr(moves, "__func__", moves) in (None, Game.moves, ImpartialGame.moves):
            raise TypeError(f"the game {name} needs a method `moves`")
        if isinstance(self.examples, str):
            raise TypeError(f"the examples of {name} are a list of texts, not one string")
        if Entry.compiled(name) is not None:
            REPLACED[name] = f"my-{name}"
            name = REPLACED[name]
        texts = [name, self.summary or _summary_from(type(self).__doc__), self.syntax]
        examples = list(map(script.example, self.examples))
        holder = BY_NAME.get(name)
        defers = self._is_guest() and isinstance(holder, PythonRuleset) and not holder._is_guest()
        claims = [impartial, bool(self.loopy)]
        entry = Entry.define(script, texts, examples, claims, script.measures(), defers)
        self._adopt(entry, takes_name=not defers)
        DEFINED.append(self)
        return entry

    def _is_guest(self) -> bool:
        """A copy, or a game of the gallery, does not take its name from a game of the user's."""
        module = getattr(vars(self).get("moves", type(self)), "__module__", None) or ""
        return self._script.is_copy or module.startswith("cgtkit.gallery")

    def _fields(self) -> dict[str, Any]:
        return {
            name: field for name, field in vars(self).items() if name not in ("_entry", "_script")
        }

    def __copy__(self) -> PythonRuleset[State]:
        """Another game, whose parameters can be changed apart."""
        game = object.__new__(type(self))
        vars(game).update(self._fields())
        game._script.is_copy = True
        return game

    def __deepcopy__(self, memo: dict[int, Any]) -> PythonRuleset[State]:
        from copy import deepcopy

        game = memo[id(self)] = self.__copy__()
        vars(game).update(deepcopy(self._fields(), memo))
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        from cgtkit._pickling import reduced

        return reduced(self)


class Game(PythonRuleset[State]):
    """A partizan game as a class. Only `moves` is required, and an instance is a registered game.

    A *state* is any hashable object that stands for a position. The class may also set `name`,
    `syntax`, `examples` and `loopy`, and its docstring is the summary.
    """

    __module__ = "cgtkit"

    def moves(self, state: State, player: Player) -> Iterable[State | Sum]:
        """The states that `player` can move to, with a `Sum` for one that falls into parts."""
        raise NotImplementedError


class ImpartialGame(PythonRuleset[State]):
    """As `Game`, for rules that give both players the same moves."""

    __module__ = "cgtkit"

    def moves(self, state: State) -> Iterable[State | Sum]:
        """The states that a player can move to, with a `Sum` for one that falls into parts."""
        raise NotImplementedError


def forget() -> None:
    """Forgets every position that has been solved, and frees its memory. Values stay good.

    Call it after a change inside an array, a graph or a large container that a game's rules read.
    """
    for game in DEFINED:
        game._script.version.renew()
    _engine.forget(after_fork=False)


def _name_from(identifier: str) -> str:
    words = re.findall(r"[A-Z]+(?![a-z])[0-9]*|[A-Z]?[a-z0-9]+", identifier)
    name = "-".join(words).lower()
    return name if name[:1].isalpha() else f"game-{name}".rstrip("-")


def _summary_from(docstring: str | None) -> str:
    return " ".join((docstring or "").strip().partition("\n\n")[0].split())


_TAKES_ANY_NUMBER = 0x04
"""The flag `CO_VARARGS` of a function's code."""


def _check_parameters(rules: Callable[..., Any], *, is_impartial: bool) -> None:
    """The wrong decorator would otherwise show only at the first move."""
    if not isinstance(rules, FunctionType):
        return
    wanted, other = (["state"], "game") if is_impartial else (["state", "player"], "impartial_game")
    # `inspect` would say this too, but it is slow to import.
    code = rules.__code__
    least = code.co_argcount - len(rules.__defaults__ or ())
    most = len(wanted) if code.co_flags & _TAKES_ANY_NUMBER else code.co_argcount
    if not least <= len(wanted) <= most:
        raise TypeError(
            f"{rules.__name__} must take ({', '.join(wanted)}): did you mean @cgtkit.{other}?"
        )


class _Function:
    """A game whose `moves` is a plain function, which the engine calls with nothing in between."""

    def __init__(
        self, rules: Callable[..., Any], name: str | None, examples: Iterable[Any], loopy: bool
    ) -> None:
        if isinstance(rules, type) or not callable(rules):
            raise TypeError(f"expected a function, not {rules!r}: a class derives from cgtkit.Game")
        _check_parameters(rules, is_impartial=isinstance(self, ImpartialGame))
        vars(self).update(
            moves=rules,
            name=name or _name_from(getattr(rules, "__name__", "")),
            summary=_summary_from(rules.__doc__ if hasattr(rules, "__code__") else None),
            examples=examples if isinstance(examples, str) else tuple(examples),
            loopy=loopy,
            __doc__=rules.__doc__,
        )


class FunctionGame(_Function, Game[Any]):
    pass


class ImpartialFunctionGame(_Function, ImpartialGame[Any]):
    pass


_Partizan = Callable[[Any, Player], Iterable[Hashable]]
_Impartial = Callable[[Any], Iterable[Hashable]]


@overload
def game(
    rules: _Partizan, /, *, name: str = ..., examples: Iterable[Any] = ..., loopy: bool = ...
) -> Game[Any]: ...
@overload
def game(
    *, name: str = ..., examples: Iterable[Any] = ..., loopy: bool = ...
) -> Callable[[_Partizan], Game[Any]]: ...
def game(
    rules: Any = None, /, *, name: str = "", examples: Iterable[Any] = (), loopy: bool = False
) -> Any:
    """Makes a game of a function `rules(state, player)`, which yields that player's options.

    A state is any hashable object, and an option is a state or a `Sum` of states. The game has the
    function's name unless `name` is given. `examples` are small positions, as texts or states.
    With `loopy`, play may come back to a state, and endless play is a draw.
    """
    if rules is None:
        return lambda rules: FunctionGame(rules, name, examples, loopy)
    return FunctionGame(rules, name, examples, loopy)


@overload
def impartial_game(
    rules: _Impartial, /, *, name: str = ..., examples: Iterable[Any] = ..., loopy: bool = ...
) -> ImpartialGame[Any]: ...
@overload
def impartial_game(
    *, name: str = ..., examples: Iterable[Any] = ..., loopy: bool = ...
) -> Callable[[_Impartial], ImpartialGame[Any]]: ...
def impartial_game(
    rules: Any = None, /, *, name: str = "", examples: Iterable[Any] = (), loopy: bool = False
) -> Any:
    """As `game`, for a function `rules(state)` that yields the options of both players."""
    if rules is None:
        return lambda rules: ImpartialFunctionGame(rules, name, examples, loopy)
    return ImpartialFunctionGame(rules, name, examples, loopy)
