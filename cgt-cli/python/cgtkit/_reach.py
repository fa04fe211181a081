"""Finding the globals, closure variables, attributes and containers that a game's rules can reach."""

from __future__ import annotations

import dis
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from itertools import islice
from types import CellType, CodeType, FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any

Look = Callable[[], object]
"""Gives what a name stands for now."""

_MOST_ITEMS = 256
_MOST_CONTAINERS = 256
_MUTABLE = (list, set, dict, deque, bytearray)
_CONTAINERS = (*_MUTABLE, tuple, frozenset, MappingProxyType)
_CHANGES = {"append", "add", "extend", "insert", "update", "setdefault", "pop", "remove", "clear"}
_INSTALLED = (os.path.dirname(os.__file__), "site-packages", "dist-packages")
_WRAPPED = {
    partial: ("func", "args", "keywords"),
    MethodType: ("__func__", "__self__"),
    staticmethod: ("__func__",),
    classmethod: ("__func__",),
    property: ("fget",),
    cached_property: ("func",),
    FunctionType: ("__defaults__", "__kwdefaults__"),
}


class Reach:
    """Follows names from the methods of some objects, through the user's code and not into libraries.

    Unless it is `thorough`, it keeps out of what may differ from one process to the next.
    """

    def __init__(self, owners: Iterable[object], *, thorough: bool) -> None:
        self.looks: list[tuple[str, Look]] = []
        """By name. That of an attribute has a dot before it."""
        self.containers: list[Any] = []
        self.assigned: set[str] = set()
        """The names that the code assigns itself, such as counters."""
        self.changes_containers = False
        self._thorough = thorough
        self._attributes = {"moves", "split", "normalize", "__call__", "__wrapped__", "registry"}
        self._owners: list[tuple[Callable[[str], object], set[str]]] = []
        """How to get an object's attributes, and the names that are not watched yet."""
        self._visited: dict[int, object] = {}
        self._opened = 0
        self._waiting = deque(owners)
        while self._waiting:
            while self._waiting:
                self._visit(self._waiting.popleft())
            # Which object an attribute is taken from is not known, so any may be meant.
            for get, unwatched in self._owners:
                for name in self._attributes & unwatched:
                    unwatched.remove(name)
                    self._watch(f".{name}", partial(get, name))

    def _watch(self, name: str, look: Look) -> None:
        self.looks.append((name, look))
        self._waiting.append(look())

    def _visit(self, thing: object) -> None:
        if id(thing) in self._visited:
            return
        self._visited[id(thing)] = thing
        if isinstance(thing, ModuleType) and not _is_users(thing.__name__):
            return
        if isinstance(thing, cached_property):
            self.assigned.add(f".{thing.attrname}")
        self._waiting += [getattr(thing, name) for name in _WRAPPED.get(type(thing), ())]
        if isinstance(thing, FunctionType) and _is_users(thing.__module__):
            self._read(thing)
        if isinstance(thing, _CONTAINERS) and self._thorough and self._opened < _MOST_CONTAINERS:
            self._opened += 1
            self.containers += [thing] * isinstance(thing, _MUTABLE)
            self._waiting += [x for x in items(thing) if callable(x) or isinstance(x, _CONTAINERS)]
        if hasattr(thing, "__dict__"):
            # An instance may yet hide an attribute of its class, so those are watched too.
            self._owners.append((vars(thing).get, set(dir(thing))))
            if self._thorough and not isinstance(thing, ModuleType):
                # Operators call special methods, and wrappers their functions, by no name in the code.
                members = list(vars(thing).items())
                is_class = isinstance(thing, type)
                self._waiting += [
                    member
                    for name, member in members
                    if isinstance(member, FunctionType) and (not is_class or name[:2] == "__")
                ]
        elif _is_users(type(thing).__module__):
            slots = set(getattr(thing, "__slots__", ()))
            self._owners.append((lambda name: getattr(thing, name, None), slots))
        classes = thing.__mro__ if isinstance(thing, type) else [type(thing)]
        self._waiting += [cls for cls in classes if _is_users(cls.__module__)]

    def _read(self, function: FunctionType) -> None:
        code, used = function.__code__, set()
        # IPython's autoreload swaps the code of a function that stays the same object.
        self._watch("", partial(getattr, function, "__code__"))
        for step in _instructions(code):
            name, argument = step.opname, step.argval
            if name == "LOAD_GLOBAL":
                used.add(argument)
            elif name in ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR"):
                self._attributes.add(argument)
                self.changes_containers |= argument in _CHANGES
            elif name == "LOAD_CONST" and isinstance(argument, str):
                self._attributes.add(argument)  # It may be meant for `getattr`.
            elif name == "STORE_ATTR" and not code.co_name.endswith("init__"):
                self.assigned.add(f".{argument}")
            elif name == "STORE_GLOBAL" or (name == "STORE_DEREF" and argument in code.co_freevars):
                self.assigned.add(argument)
            elif name == "STORE_SUBSCR":
                self.changes_containers = True
        for name in used:
            self._watch(name, partial(function.__globals__.get, name))
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            self._watch(name, partial(_contents, cell))


def items(container: Any) -> tuple[object, ...]:
    """The first members of a container, and the values too of a dictionary."""
    values = container.values() if isinstance(container, dict | MappingProxyType) else ()
    return (*islice(container, _MOST_ITEMS), *islice(values, _MOST_ITEMS))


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


def _contents(cell: CellType) -> object:
    try:
        return cell.cell_contents
    except ValueError:
        return None
