"""Proofs of who wins, and the checkpoints of long searches."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, final

from cgtkit import _engine
from cgtkit._match import Match, playable
from cgtkit._player import LEFT, RIGHT, Outcome, Player
from cgtkit._position import Position, Sum, warn_of_damage

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from cgtkit._limits import Limits

_OUTCOMES = {(LEFT, LEFT): "L", (RIGHT, RIGHT): "R", (LEFT, RIGHT): "N", (RIGHT, LEFT): "P"}


@final
class Verification:
    """What `Proof.verify` found. It is true if the proof holds, and prints what was proved."""

    __module__ = "cgtkit"

    def __init__(
        self, position: Position | Sum, claim: str, failure: str | None, steps: int
    ) -> None:
        self._words = f"{Sum(position)}: {claim}"
        self.is_valid: bool = failure is None
        """Whether every step holds, so that the proof's claims are true."""
        self.failure: str | None = failure
        """The step that does not hold, and why."""
        self.steps: int = steps
        """How many steps were read."""

    def __bool__(self) -> bool:
        return self.is_valid

    def __repr__(self) -> str:
        return f"Proved: {self._words}" if self.is_valid else f"Not proved: {self.failure}"


@final
class Proof:
    """A proof of who wins, read from a file that `outcome(proof=...)` or `winner --proof` wrote.

    It is not checked until `verify` is called. A file that is no whole proof raises a `ValueError`.
    """

    __module__ = "cgtkit"

    def __init__(self, path: str | os.PathLike[str], /, **limits: Unpack[Limits]) -> None:
        self._proof = _engine.Proof(path, **limits)
        self.position: Position | Sum = playable(self._proof.terms())
        """What it is about."""

    def claimed_winner(self, first: Player) -> Player | None:
        """Who it claims to win if `first` moves first, or `None` if it does not say."""
        return self._proof.winner(first)

    @property
    def claimed_outcome(self) -> Outcome | None:
        """The outcome that it claims, or `None` if it covers only one player's moving first."""
        left, right = self.claimed_winner(LEFT), self.claimed_winner(RIGHT)
        return None if left is None or right is None else Outcome(_OUTCOMES[left, right])

    def verify(self, **limits: Unpack[Limits]) -> Verification:
        """Checks every step, with code that the search does not share."""
        return Verification(self.position, *self._proof.verify(**limits))

    def play(
        self, person: Player | None = None, first: Player | None = None, **limits: Unpack[Limits]
    ) -> Match:
        """Starts a game in which the engine takes the side that wins, and `person` the other.

        What is not given follows from the proof. The limits are for each move.
        """
        return Match(_engine.Match.against_proof(self._proof, person, first, **limits))

    def __repr__(self) -> str:
        return f"<proof about {Sum(self.position)}>"


def merge_checkpoints(
    files: Iterable[str | os.PathLike[str]],
    /,
    out: str | os.PathLike[str],
    *,
    force: bool = False,
    **limits: Unpack[Limits],
) -> int:
    """Joins the checkpoints of one position, such as those of its shards, into the file `out`.

    Returns how many results it has. If `out` exists, `force` replaces it.
    """
    if isinstance(files, str | bytes | os.PathLike):
        raise TypeError(f"`files` are a list of paths, not {files!r}")
    if os.path.exists(out) and not force:
        raise FileExistsError(f"{os.fspath(out)} exists already: force=True replaces it")
    results, damaged = _engine.merge_checkpoints(list(files), out, **limits)
    warn_of_damage(damaged)
    return results
