"""Noticing that a game's rules have come to mean something else.

In a notebook, running one cell again can change a helper or a constant under rules that stay as they
are. What was found before is then of another game.
"""

from __future__ import annotations

import os
import sys
from operator import is_
from types import CodeType
from typing import Any

from cgtkit._engine import VERSION
from cgtkit._position import Sum
from cgtkit._reach import Look, Reach, items

Digest = tuple[str, str]
"""The programs among which digests can be compared, and a hash of a game's code and plain data."""

_FROZEN: tuple[type, ...] = (bool, int, float, str, bytes, range, tuple, frozenset, CodeType)


class Version:
    """Tells the rules of one game, as they are now, from all others in any process.

    Some names the rules never assign, so any change in them is the user's. Other names, and all
    containers, may be the rules' own counters and caches: only a change between two calls counts.
    """

    def __init__(self, game: object) -> None:
        self.token = os.urandom(16)
        self.assignments = 0
        """How often the user has been seen to assign a name that the rules use."""
        self._game = game
        self._expected: Digest | None = None
        self._classes: dict[tuple[str, str], type] = {}
        """Those of the states, by name."""
        self._fixed: list[tuple[Look, object]] | None = None
        self._own: list[Look] = []
        self._containers: list[Any] = []
        self._left: tuple[list[int], list[object]] = ([], [])

    def update(self, state: object = None, *, between_calls: bool = True) -> bytes:
        """The token, which is a new one if the rules or the classes of `state` have changed."""
        known = self._classes
        new = [cls for cls in _classes(state) if known.get(_name(cls)) is not cls]
        is_replaced = any(_name(cls) in known for cls in new)
        is_assigned = not all(look() is thing for look, thing in self._fixed or ())
        has_changed = is_replaced or is_assigned or (between_calls and not self._is_as_left())
        if has_changed:
            self.renew()
            self.assignments += is_assigned
        if has_changed or new or self._fixed is None:
            known.update({_name(cls): cls for cls in new})
            reach = Reach([self._game, *known.values()], thorough=True)
            self._fixed = [
                (look, look()) for name, look in reach.looks if name not in reach.assigned
            ]
            self._own = [look for name, look in reach.looks if name in reach.assigned]
            self._containers = reach.containers
            self.settle()
        return self.token

    def settle(self) -> None:
        """Takes note of what a call has left in the counters and caches."""
        self._left = self._now()

    def _now(self) -> tuple[list[int], list[object]]:
        things = [look() for look in self._own]
        for container in self._containers:
            things += items(container)
        return list(map(len, self._containers)), things

    def _is_as_left(self) -> bool:
        (sizes, things), (left_sizes, left_things) = self._now(), self._left
        return sizes == left_sizes and all(map(is_, things, left_things))

    def renew(self) -> None:
        self.token = os.urandom(16)

    def expect(self, token: bytes, digest: Digest) -> None:
        """Makes these the rules that another process has sent."""
        self.token, self._expected = token, digest

    def digest(self) -> Digest:
        """It is the same for the same rules in every process."""
        return self._expected or self._own_digest()

    def agrees_with(self, digest: Digest) -> bool:
        own = self._own_digest()
        return own[0] != digest[0] or own == digest

    def is_as_expected(self) -> bool:
        if self._expected is not None and self.agrees_with(self._expected):
            self._expected = None
        return self._expected is None

    def _own_digest(self) -> Digest:
        from hashlib import sha256

        reach = Reach([self._game], thorough=False)
        # Once the code changes a list, a set or a dict in place, any may be a cache, so none counts.
        kinds = _FROZEN if reach.changes_containers else (*_FROZEN, list, set, dict)
        texts = {(name, _plain(look(), kinds)) for name, look in reach.looks}
        texts = {(name, text) for name, text in texts if text and name not in reach.assigned}
        return f"{sys.version_info[:2]} {VERSION}", sha256(
            ascii(sorted(texts)).encode()
        ).hexdigest()


def _name(cls: type) -> tuple[str, str]:
    return cls.__module__, cls.__qualname__


def _classes(state: object, depth: int = 3) -> set[type]:
    """The classes of a state and of its first members, whose methods may hold rules."""
    members = state.parts if isinstance(state, Sum) else state
    found = set() if type(state).__module__ in ("builtins", "cgtkit") else {type(state)}
    if depth and isinstance(members, tuple | frozenset):
        for member in {type(member): member for member in items(members)}.values():
            found |= _classes(member, depth - 1)
    return found


def _plain(thing: Any, kinds: tuple[type, ...], depth: int = 8) -> str:
    """The text of code or data of these kinds, and nothing for anything else."""
    if type(thing) not in kinds or depth == 0:
        return ""
    if isinstance(thing, CodeType):
        thing = (thing.co_code, thing.co_consts, thing.co_names)
    if not isinstance(thing, tuple | frozenset | list | set | dict):
        return hex(thing) if isinstance(thing, int) else repr(thing)
    items = thing.items() if isinstance(thing, dict) else thing
    texts = [_plain(item, kinds, depth - 1) for item in items]
    return f"({','.join(texts if isinstance(thing, tuple | list) else sorted(texts))})"
