"""Games that are written in Python, as a class or as one function."""

from __future__ import annotations

import re
import sys
from abc import ABCMeta, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import reduce
from typing import Any, Generic, TypeVar, overload

from cgtkit._engine import Entry, Part, Picture
from cgtkit._player import Player
from cgtkit._position import Negative, Position, Sum
from cgtkit._ruleset import Ruleset
from cgtkit._script import Script

State = TypeVar("State", bound=Hashable)

_BY_VERSION: dict[bytes, PythonRuleset[Any]] = {}
"""The games that have left this process or come into it, so that each has one copy here."""
_DEFINED: list[PythonRuleset[Any]] = []
REPLACED: dict[str, str] = {}
"""The compiled games whose names Python games have asked for, and the names that those got."""


class _Registering(ABCMeta):
    """Registers a game after its `__init__`, which may have set its name or its parameters."""

    def __call__(cls, *arguments: Any, **keywords: Any) -> Any:
        game = super().__call__(*arguments, **keywords)
        game._register()
        return game


class PythonRuleset(Ruleset, Generic[State], metaclass=_Registering):
    """What `Game` and `ImpartialGame` share."""

    _script: Script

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
        """The independent parts of a state, whose values add up to its value."""
        return [state]

    def normalize(self, state: State) -> State | Negative[State]:
        """One state that stands for all the images of a part under symmetry.

        If the players have changed places in it, return `Negative(image)`.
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

    def __call__(self, state: Any, /) -> Position:
        """The position that has this state.

        A game with its own `parse` reads a string as text, and takes a graph or an array too.
        """
        if isinstance(state, Position) and state.game is self:
            return state
        if self._overrides("parse"):
            is_foreign = type(state).__hash__ is None or hasattr(state, "adjacency")
            text = self._converted(state) if is_foreign else state
            if isinstance(text, str):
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

    def _register(self) -> None:
        name = self.name or _name_from(type(self).__name__)
        if Entry.compiled(name) is not None:
            REPLACED[name] = f"my-{name}"
            name = REPLACED[name]
        if isinstance(self.examples, str):
            raise TypeError(f"the examples of {name} are a list of texts, not one string")
        script = vars(self)["_script"] = Script(self, self._overrides)
        texts = [name, self.summary or _summary_from(type(self).__doc__), self.syntax]
        examples = [text if isinstance(text, str) else script.write(text) for text in self.examples]
        impartial = isinstance(self, ImpartialGame)
        self._adopt(Entry.define(script, texts, examples, impartial, script.measures()))
        _DEFINED.append(self)

    def _fields(self) -> dict[str, Any]:
        return {name: field for name, field in vars(self).items() if name not in _OF_THE_PROCESS}

    def __reduce__(self) -> tuple[Any, ...]:
        version = self._script.version()
        _BY_VERSION[version] = self
        return load_game, (version, type(self), self._fields())


_OF_THE_PROCESS = ("_entry", "_script")


class Game(PythonRuleset[State]):
    """A partizan game as a class. Only `moves` is required, and an instance is a registered game.

    A *state* is any hashable object that stands for a position. The class may also set `name`,
    `syntax` and `examples`, and its docstring is the summary.
    """

    __module__ = "cgtkit"

    @abstractmethod
    def moves(self, state: State, player: Player) -> Iterable[State | Sum]:
        """The states that `player` can move to, with a `Sum` for one that falls into parts."""


class ImpartialGame(PythonRuleset[State]):
    """As `Game`, for rules that give both players the same moves."""

    __module__ = "cgtkit"

    @abstractmethod
    def moves(self, state: State) -> Iterable[State | Sum]:
        """The states that a player can move to, with a `Sum` for one that falls into parts."""


def load_game(version: bytes, cls: type[PythonRuleset[Any]], fields: dict[str, Any]) -> Ruleset:
    """This process's copy of a pickled game. Pickles call this by name."""
    if version not in _BY_VERSION:
        # A game that was pickled by reference is here already, from the import of its module.
        twins = (game for game in _DEFINED if type(game) is cls and _equal(game._fields(), fields))
        game = next(twins, None)
        if game is None:
            game = object.__new__(cls)
            vars(game).update(fields)
            game._register()
        game._script.take_version(version)
        _BY_VERSION[version] = game
    return _BY_VERSION[version]


def _equal(first: dict[str, Any], second: dict[str, Any]) -> bool:
    try:
        return first == second
    except ValueError:  # Arrays refuse to say.
        return False


def _name_from(identifier: str) -> str:
    words = re.findall(r"[A-Z]+(?![a-z])[0-9]*|[A-Z]?[a-z0-9]+", identifier)
    name = "-".join(words).lower()
    return name if name[:1].isalpha() else f"game-{name}".rstrip("-")


def _summary_from(docstring: str | None) -> str:
    return " ".join((docstring or "").strip().partition("\n\n")[0].split())


class _Function:
    """A game whose `moves` is a plain function."""

    def __init__(
        self, rules: Callable[..., Any], name: str | None, examples: Iterable[Any]
    ) -> None:
        if isinstance(rules, type) or not callable(rules):
            raise TypeError(f"expected a function, not {rules!r}: a class derives from cgtkit.Game")
        vars(self).update(
            moves=rules,
            name=name or _name_from(getattr(rules, "__name__", "")),
            summary=_summary_from(rules.__doc__ if hasattr(rules, "__code__") else None),
            examples=examples if isinstance(examples, str) else tuple(examples),
            __doc__=rules.__doc__,
        )

    def moves(self, *_: Any) -> Any:
        """The instance's attribute hides this, and spares each position a call."""

    def _fields(self) -> dict[str, Any]:
        # Pickle finds a function by its name, which the decorator has given to the game.
        rules: Any = self.moves
        path = getattr(rules, "__qualname__", "").split(".")
        module: object = sys.modules.get(getattr(rules, "__module__", ""))
        if reduce(lambda owner, name: getattr(owner, name, None), path, module) is self:
            rules.__qualname__ += ".moves"
        return super()._fields()  # type: ignore[misc, no-any-return]


class FunctionGame(_Function, Game[Any]):
    pass


class ImpartialFunctionGame(_Function, ImpartialGame[Any]):
    pass


_Partizan = Callable[[Any, Player], Iterable[Hashable]]
_Impartial = Callable[[Any], Iterable[Hashable]]


@overload
def game(rules: _Partizan, /, *, name: str = ..., examples: Iterable[Any] = ...) -> Game[Any]: ...
@overload
def game(*, name: str = ..., examples: Iterable[Any] = ...) -> Callable[[_Partizan], Game[Any]]: ...
def game(rules: Any = None, /, *, name: str = "", examples: Iterable[Any] = ()) -> Any:
    """Makes a game of a function `rules(state, player)`, which yields that player's options.

    A state is any hashable object, and an option is a state or a `Sum` of states. The game has the
    function's name unless `name` is given. `examples` are small positions, as texts or states.
    """
    if rules is None:
        return lambda rules: FunctionGame(rules, name, examples)
    return FunctionGame(rules, name, examples)


@overload
def impartial_game(
    rules: _Impartial, /, *, name: str = ..., examples: Iterable[Any] = ...
) -> ImpartialGame[Any]: ...
@overload
def impartial_game(
    *, name: str = ..., examples: Iterable[Any] = ...
) -> Callable[[_Impartial], ImpartialGame[Any]]: ...
def impartial_game(rules: Any = None, /, *, name: str = "", examples: Iterable[Any] = ()) -> Any:
    """As `game`, for a function `rules(state)` that yields the options of both players."""
    if rules is None:
        return lambda rules: ImpartialFunctionGame(rules, name, examples)
    return ImpartialFunctionGame(rules, name, examples)
