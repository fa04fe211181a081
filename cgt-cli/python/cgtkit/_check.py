"""The conformance kit, which holds a game's shortcuts and texts to its rules."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, final

from cgtkit import _engine
from cgtkit._arguments import part_of, whole
from cgtkit._game import PythonRuleset
from cgtkit._position import Position
from cgtkit._ruleset import Ruleset, position, ruleset

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from cgtkit._limits import Limits

_METHODS = {"text": ("parse", "format"), "move_name": ("move_name", "format")}
"""The laws of texts, each with the methods by which a game takes it on."""


@final
class CheckReport:
    """What `cgtkit.check` found. It prints as the report of `cgt-cli check`."""

    __module__ = "cgtkit"

    def __init__(self, text: str, keys: dict[str, Any], skipped: list[str]) -> None:
        self._text = text
        self.passed: bool = keys["passed"]
        """Whether no law is broken."""
        self.positions: int = keys["positions"]
        """How many positions were solved by the rules alone."""
        self.held: dict[str, int] = {law["law"]: law["cases"] for law in keys["held"]}
        """The laws that held, each with the number of cases that put it to the test."""
        self.skipped: list[str] = skipped
        """The laws of texts that were left out, because the states have no text that reads back."""
        self.failure: dict[str, str] | None = keys["failure"]
        """The broken `law`, the smallest `position` found that breaks it, and the `detail`."""

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self._text


def check(
    game: str | Ruleset,
    /,
    *positions: Any,
    seed: int = 0,
    playouts: int | None = None,
    **limits: Unpack[Limits],
) -> CheckReport:
    """Tests a game's splitting, symmetry, texts and so on against its moves alone.

    Seeded random games, `playouts` of them, start from `positions` and from the game's examples
    and small families. A position is anything that the game can be called on, and should be small.

    A broken law raises a `RulesError`, whose `report` is the whole report.
    """
    import json

    rules = ruleset(game)
    starts = [part_of(rules, given) for given in positions]
    effort = whole("seed", seed, 0), None if playouts is None else whole("playouts", playouts, 0)
    # A game that has made no promise about texts cannot break one.
    optional = [
        law
        for law, methods in _METHODS.items()
        if isinstance(rules, PythonRuleset) and not any(map(rules._overrides, methods))
    ]
    skipped = []
    if "text" in optional and not all(_reads_back(Position._of(rules, part)) for part in starts):
        skipped.append("text")
    while True:
        text, keys, error = _engine.check(rules._entry, starts, *effort, skipped, **limits)
        report = CheckReport(text, json.loads(keys), skipped)
        if error is None:
            return report
        if report.failure is None or report.failure["law"] not in optional:
            error.report = report  # type: ignore[attr-defined]
            raise error
        skipped.append(report.failure["law"])


def _reads_back(start: Position) -> bool:
    """If it does not, the kit would hand the rules a string that is none of their states."""
    try:
        read = position(start.game, str(start))
        # A class's own `__eq__` may not expect a string.
        return isinstance(read.state, str) == isinstance(start.state, str) and read == start
    except ValueError:
        return False
