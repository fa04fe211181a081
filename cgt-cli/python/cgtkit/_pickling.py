"""A Python game in another process.

Each *version* of a game's rules has one copy in a process, so that its positions stay equal and what
is found about them is kept from one task to the next.
"""

from __future__ import annotations

import pickle
import sys
import threading
from functools import reduce
from typing import Any

from cgtkit._game import DEFINED, PythonRuleset
from cgtkit._version import Digest

_Definition = tuple[type[PythonRuleset[Any]], dict[str, Any], Digest]
"""A game's class, its fields, and the digest of its rules."""

_GAMES: dict[bytes, PythonRuleset[Any]] = {}
_DEFINITIONS: dict[bytes, _Definition] = {}
_SEALED: dict[bytes, bytes] = {}
_sealing = threading.local()


def reduced(game: PythonRuleset[Any]) -> tuple[Any, ...]:
    version = game._script.version.update()
    if version not in _DEFINITIONS:
        _keep_findable(game)
        _GAMES[version] = game
        _DEFINITIONS[version] = (type(game), game._fields(), game._script.version.digest())
    definition = _DEFINITIONS[version]
    cloudpickle = sys.modules.get("cloudpickle")
    if cloudpickle is None or getattr(_sealing, "is_busy", False):
        return load_game, (version, definition)
    # Each time that cloudpickle loads a class, it replaces the methods by copies that no longer see
    # the notebook's names. Sealed in bytes, a class is loaded only where its version is new.
    if version not in _SEALED:
        _sealing.is_busy = True
        try:
            _SEALED[version] = cloudpickle.dumps(definition)
        finally:
            _sealing.is_busy = False
    return load_game, (version, _SEALED[version])


def load_game(version: bytes, definition: _Definition | bytes) -> PythonRuleset[Any]:
    """Pickles call this by name."""
    if version in _GAMES and _is_registered(_GAMES[version]):
        return _GAMES[version]
    opened: _Definition = pickle.loads(definition) if isinstance(definition, bytes) else definition
    cls, fields, digest = opened
    # A game that was pickled by name is here already, from the import of its module.
    twins = (game for game in DEFINED if type(game) is cls and not game._script.is_copy)
    twins = (game for game in twins if _has(game, fields))
    twin = next((game for game in twins if game._script.version.agrees_with(digest)), None)
    game = _GAMES.setdefault(version, object.__new__(cls) if twin is None else twin)
    # A new copy is registered when it is first used. Rules that name their own game come here
    # once before the class and the fields are whole, and once after.
    if not _is_registered(game):
        vars(game).update(fields)
        game._script.is_copy = True
        game._script.version.expect(version, digest)
    return game


def _is_registered(game: PythonRuleset[Any]) -> bool:
    return "_entry" in vars(game)


def _has(game: PythonRuleset[Any], fields: dict[str, Any]) -> bool:
    try:
        return game._fields() == fields
    except ValueError:  # Arrays refuse to say.
        return False


def _keep_findable(game: PythonRuleset[Any]) -> None:
    """Pickle finds a function by its name, which a decorator has given to the game."""
    rules: Any = vars(game).get("moves")
    path = getattr(rules, "__qualname__", "").split(".")
    module: object = sys.modules.get(getattr(rules, "__module__", ""))
    if reduce(lambda owner, name: getattr(owner, name, None), path, module) is game:
        rules.__qualname__ += ".moves"
