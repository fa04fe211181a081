"""What the engine asks of a game that is written in Python."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import wraps
from itertools import islice
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast, final

from cgtkit._errors import LimitError, RulesError
from cgtkit._player import Player
from cgtkit._position import Sum
from cgtkit._version import Version

if TYPE_CHECKING:
    from cgtkit._game import PythonRuleset

State = TypeVar("State", bound=Hashable)
_Method = TypeVar("_Method", bound=Callable[..., Any])

MAX_FAMILY = 1 << 20
"""The most states that are listed from a family that is not a sequence."""


@final
class Negative(Generic[State]):
    """What `Game.normalize` returns for an image in which the players have changed places."""

    __module__ = "cgtkit"
    __slots__ = ("state",)

    def __init__(self, state: State, /) -> None:
        self.state = state

    def __repr__(self) -> str:
        return f"Negative({self.state!r})"


def keeps_tree(method: _Method, /) -> _Method:
    """Marks a game's `split` or `normalize` as keeping the game tree, for misère and loopy play.

    Without the mark, these promise only the same value under normal play. `cgtkit.check` tests it.
    """

    # The mark goes on a new function, since `method` may serve another game too.
    @wraps(method)
    def marked(*arguments: Any, **keywords: Any) -> Any:
        return method(*arguments, **keywords)

    vars(marked)["_keeps_tree"] = True
    return cast(_Method, marked)


class Script:
    """The user's methods, with their results checked and put in the form that the engine takes."""

    def __init__(self, game: PythonRuleset[Any], overridden: Callable[[str], bool]) -> None:
        self._game = game
        self._has = overridden
        self.version = Version(game)
        self.is_copy = False
        """Whether the game was unpickled or copied, and not defined here."""
        self._token_in_use = b""

    def _refuse(self, *_: object) -> None:
        raise RulesError(
            f"the rules of {self._game.name} here differ from those that were pickled: start the "
            "worker processes again, or import cloudpickle, which sends the rules too"
        )

    def has_changed(self, state: object, is_first_of_call: bool) -> bool:
        """Whether what was found under the rules that `functions` gave last may not hold for `state`."""
        token = self.version.update(state, between_calls=is_first_of_call)
        # An object that is known by its identity, such as a networkx graph, may have been changed.
        is_mutable = type(state).__hash__ is object.__hash__ and state is not None
        return token != self._token_in_use or (is_mutable and is_first_of_call)

    def settle(self) -> None:
        self.version.settle()

    def functions(self) -> tuple[object, object, object]:
        """The moves, and the split and the symmetry or None."""
        self._token_in_use = self.version.token
        split = self._split if self._has("split") else None
        normalize = self._normalize if self._has("normalize") else None
        moves = (
            getattr(self._game, "moves", None) if self.version.is_as_expected() else self._refuse
        )
        return moves, split, normalize

    def keeps_tree(self, method: str) -> bool:
        return getattr(getattr(self._game, method), "_keeps_tree", None) is True

    def _split(self, state: Hashable) -> Sum:
        parts = self._game.split(state)
        return parts if isinstance(parts, Sum) else Sum(*_listed(parts, "split"))

    def _normalize(self, state: Hashable) -> tuple[Hashable, bool]:
        given = self._game.normalize(state)
        normal = given.state if isinstance(given, Negative) else given
        if isinstance(normal, Sum | Negative) or (normal is None and state is not None):
            raise TypeError(f"normalize must return a state or its Negative, not {given!r}")
        return normal, normal is not given

    def read(self, text: str) -> Hashable:
        from cgtkit import _text

        if self._has_own_text() and text.startswith("Sum("):
            parts = _text.read(text)
            if isinstance(parts, Sum) and all(isinstance(part, str) for part in parts.parts):
                return Sum(*map(self._game.parse, parts.parts))
        state: Hashable = self._game.parse(text)
        if state is None and self._has("parse"):
            raise TypeError("parse must return a state, not None")
        return state

    def write(self, state: Hashable) -> str:
        from cgtkit import _text

        if isinstance(state, Sum):
            parts = Sum(*map(self.write, state.parts)) if self._has_own_text() else state
            return _text.literal(parts)
        if isinstance(state, str) and self._has("parse") and not self._has("format"):
            return state
        return _string(self._game.format(state), "format")

    def example(self, given: Hashable) -> str:
        """The registry keeps examples as text."""
        if isinstance(given, str):
            return given
        text = self.write(given)
        if self.read(text) != given:
            advice = "give the game `parse` and `format`, or give the state to cgtkit.check"
            raise ValueError(f"the example {text} does not read back from its text: {advice}")
        return text

    def _has_own_text(self) -> bool:
        return self._has("parse") or self._has("format")

    def move_name(self, state: Hashable, player: Player, option: Hashable) -> str:
        # Moves in two parts could have one name, but never leave one sum.
        if isinstance(state, Sum):
            return self.write(option)
        return _string(self._game.move_name(state, player, option), "move_name")

    def picture(self, state: Hashable) -> object:
        return None if isinstance(state, Sum) else self._game.picture(state)

    def family(self, size: str) -> Sequence[Hashable]:
        states = self._game.family(size)
        if isinstance(states, Sequence) and not isinstance(states, str):
            return states
        return _listed(states, "family")

    def measures(self) -> dict[str, tuple[str, bool, Callable[[Hashable], int]]]:
        """The summary of each measure, whether it is a test, and its function."""
        measures = {}
        for name, function in self._game.measures().items():
            if not (name.isascii() and name.isidentifier()):
                raise ValueError(f"{name!r} cannot name a measure in an expression")
            summary = (function.__doc__ or name).strip().partition("\n")[0]
            is_test = name.startswith(("is_", "has_"))
            measures[name] = (summary, is_test, _as_test(function) if is_test else function)
        return measures

    def note(self, error: BaseException, state: Hashable, player: Player) -> None:
        """Adds the position to an exception of the rules. Python 3.10 has no notes."""
        if isinstance(error, Exception) and hasattr(error, "add_note"):
            moves = "moves" if self._game.is_impartial else f"moves of {player.name.title()}"
            error.add_note(f"while listing the {moves} from {self._game.name}({state!r:.200})")


def _as_test(function: Callable[[Hashable], object]) -> Callable[[Hashable], int]:
    return lambda state: bool(function(state))


def _string(given: object, method: str) -> str:
    if not isinstance(given, str):
        raise TypeError(f"{method} must return a string, not {given!r}")
    return given


def _listed(states: Iterable[Hashable], method: str) -> list[Hashable]:
    if states is None or isinstance(states, str | bytes):
        raise TypeError(f"{method} must yield states or return a list of them, not {states!r}")
    listed = list(islice(states, MAX_FAMILY + 1))
    if len(listed) > MAX_FAMILY:
        raise LimitError(f"{method} gives more than {MAX_FAMILY} states")
    return listed
