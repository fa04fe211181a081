"""Noticing that a name which a game's rules use has been given a new meaning.

In a notebook, running one cell again can replace a helper or a constant under rules that stay as they
are. What was found before is then of another game.
"""

from __future__ import annotations

import dis
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from types import CellType, CodeType, FunctionType, MethodType
from typing import Any

_Look = Callable[[], object]
_INSTALLED = (os.path.dirname(os.__file__), "site-packages", "dist-packages")
_FROZEN: tuple[type, ...] = (bool, int, float, str, bytes, range, tuple, frozenset, CodeType)
_CONTAINERS = (list, set, dict)
_CHANGES = {"append", "add", "extend", "insert", "update", "setdefault", "pop", "remove", "clear"}
_WRAPPED = {
    partial: "func",
    MethodType: "__func__",
    staticmethod: "__func__",
    classmethod: "__func__",
    property: "fget",
}


class Bindings:
    """What the globals, closure variables and attributes that some methods can reach stand for now.

    Names that the methods assign themselves, such as counters, are left out.
    """

    def __init__(self, owner: object, methods: Iterable[str]) -> None:
        walk = _Walk(owner, methods)
        self._seen = [
            (name, look, look()) for name, look in walk.looks if name not in walk.assigned
        ]
        self._kinds = _FROZEN if walk.changes_containers else _FROZEN + _CONTAINERS

    def digest(self) -> str:
        """A hash of the code and the plain data, which is the same in every process.

        Once the code changes a list, a set or a dict in place, any may be a cache, so none counts.
        """
        from hashlib import sha256

        texts = {(name, _plain(thing, self._kinds)) for name, _, thing in self._seen}
        return sha256(ascii(sorted(pair for pair in texts if pair[1])).encode()).hexdigest()

    def hold(self) -> bool:
        """Whether every name still stands for the same object."""
        return all(look() is thing for _, look, thing in self._seen)


class _Walk:
    """Follows names from the methods of an object, through the user's code and not into libraries."""

    def __init__(self, owner: object, methods: Iterable[str]) -> None:
        self.looks: list[tuple[str, _Look]] = []
        self.assigned: set[str] = set()
        self.changes_containers = False
        self._attributes = {*methods, "__call__", "__wrapped__"}
        self._namespaces: list[tuple[Mapping[str, object], set[str]]] = []
        """Each with the names that are not watched yet. An instance may yet hide its class's."""
        self._visited: dict[int, object] = {}
        self._waiting = [owner]
        while self._waiting:
            while self._waiting:
                self._visit(self._waiting.pop())
            # Which object an attribute is taken from is not known, so any may be meant.
            for namespace, unwatched in self._namespaces:
                for name in self._attributes & unwatched:
                    unwatched.remove(name)
                    self._watch(f".{name}", partial(namespace.get, name))

    def _watch(self, name: str, look: _Look) -> None:
        self.looks.append((name, look))
        self._waiting.append(look())

    def _visit(self, thing: object) -> None:
        if id(thing) in self._visited:
            return
        self._visited[id(thing)] = thing
        if type(thing) in _WRAPPED:
            self._waiting.append(getattr(thing, _WRAPPED[type(thing)]))
        if isinstance(thing, MethodType):
            self._waiting.append(thing.__self__)
        if isinstance(thing, FunctionType) and _is_users(thing.__module__):
            self._read(thing)
        if hasattr(thing, "__dict__"):
            self._namespaces.append((vars(thing), set(dir(thing))))
        classes = thing.__mro__ if isinstance(thing, type) else [type(thing)]
        self._waiting += [cls for cls in classes if _is_users(cls.__module__)]

    def _read(self, function: FunctionType) -> None:
        # IPython's autoreload swaps the code of a function that stays the same object.
        self._watch("", partial(getattr, function, "__code__"))
        self._waiting += function.__defaults__ or ()
        used = set()
        for step in _instructions(function.__code__):
            if step.opname == "LOAD_GLOBAL":
                used.add(step.argval)
            elif step.opname in ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR"):
                self._attributes.add(step.argval)
            elif step.opname == "STORE_ATTR":
                self.assigned.add(f".{step.argval}")
            elif step.opname == "STORE_GLOBAL" or (
                step.opname == "STORE_DEREF" and step.argval in function.__code__.co_freevars
            ):
                self.assigned.add(step.argval)
            is_change = step.opname in ("LOAD_ATTR", "LOAD_METHOD") and step.argval in _CHANGES
            self.changes_containers |= is_change or step.opname == "STORE_SUBSCR"
        for name in used:
            self._watch(name, partial(function.__globals__.get, name))
        for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
            self._watch(name, partial(_contents, cell))


def _is_users(module: str | None) -> bool:
    """Whether a module is neither built in nor installed."""
    if module is None or module == "__main__" or module not in sys.modules:
        return True
    file = getattr(sys.modules[module], "__file__", None)
    is_ours = module.partition(".")[0] == "cgtkit"
    return isinstance(file, str) and not is_ours and not any(place in file for place in _INSTALLED)


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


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


def _contents(cell: CellType) -> object:
    try:
        return cell.cell_contents
    except ValueError:
        return None
