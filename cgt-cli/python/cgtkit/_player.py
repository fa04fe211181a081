"""The two players, and the four outcomes."""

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
    """Who wins: Left, Right, the next player (who moves first) or the previous one."""

    L = "L"
    R = "R"
    N = "N"
    P = "P"

    def winner(self, first: Player) -> Player:
        """Who wins if `first` moves first."""
        first = Player(first)
        return {"L": LEFT, "R": RIGHT, "N": first, "P": first.opponent}[self]

    def __repr__(self) -> str:
        return f"Outcome.{self}"


Player.__module__ = Outcome.__module__ = "cgtkit"
