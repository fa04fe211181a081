"""The two players, and the outcomes."""

from __future__ import annotations

from enum import Enum


class _Word(str, Enum):
    """A member equals, and prints as, the word that the command line's JSON has for it."""

    def __str__(self) -> str:
        return str.__str__(self)


class Player(_Word):
    """Left or Right."""

    LEFT = "left"
    RIGHT = "right"

    @property
    def opponent(self) -> Player:
        """The other player."""
        return RIGHT if self is LEFT else LEFT

    def __repr__(self) -> str:
        return self.name


LEFT = Player.LEFT
RIGHT = Player.RIGHT


class Outcome(_Word):
    """Who wins: Left, Right, the next player (who moves first) or the previous one.

    A loopy game may be drawn: whoever starts (D), or unless the next or the previous player is Left
    (NHat, PHat) or Right (NCheck, PCheck), who then wins.
    """

    L = "L"
    R = "R"
    N = "N"
    P = "P"
    D = "D"
    NHat = "NHat"
    NCheck = "NCheck"
    PHat = "PHat"
    PCheck = "PCheck"

    def winner(self, first: Player) -> Player | None:
        """Who wins if `first` moves first. None is a draw."""
        first = Player(first)
        winner = {"L": LEFT, "R": RIGHT, "N": first, "P": first.opponent}.get(self[0])
        return winner if {"Hat": LEFT, "Check": RIGHT}.get(self[1:], winner) is winner else None

    def __repr__(self) -> str:
        return f"Outcome.{self}"


Player.__module__ = Outcome.__module__ = "cgtkit"
