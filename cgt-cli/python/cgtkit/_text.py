"""The text of a state whose game has no text of its own: a Python literal, or else a string."""

from __future__ import annotations

import ast
from collections.abc import Hashable

from cgtkit._position import Sum

# The core writes repeats out before a game sees its text, so these must not stand bare in a string.
_ESCAPES = str.maketrans({"^": r"\x5e", "(": r"\x28", ")": r"\x29"})


def read(text: str) -> Hashable:
    """Lists become tuples and sets frozensets, since a state must be hashable."""
    if text[:1].isalpha() and not text.startswith(("True", "False", "None", "set(", "Sum(")):
        return text
    try:
        tree = ast.parse(text, mode="eval")
        state = _literal(tree.body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return text
    # Python would take the blocked cell of `1#2` for the start of a comment.
    has_comment = "#" in text and ast.unparse(tree).count("#") < text.count("#")
    return text if has_comment else state


def _literal(node: ast.expr) -> Hashable:
    match node:
        case ast.Tuple(items) | ast.List(items):
            return tuple(map(_literal, items))
        case ast.Set(items):
            return frozenset(map(_literal, items))
        case ast.Call(ast.Name("set"), [], []):
            return frozenset()
        case ast.Call(ast.Name("Sum"), parts, []):
            return Sum(*map(_literal, parts))
        # Three dots are three empty cells.
        case ast.Constant(constant) if constant is not Ellipsis:
            return constant
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number) | float(number))):
            return -number
    raise ValueError("not a literal")


def write(state: object) -> str:
    """A string goes without quotes if it reads back so."""
    if isinstance(state, str) and _may_be_bare(state):
        return state
    return literal(state)


def _may_be_bare(text: str) -> bool:
    is_plain = text.isprintable() and text.strip() == text and not set(text) & set("(^")
    return is_plain and text[:1] not in ("", "@", "+") and read(text) == text


def literal(state: object) -> str:
    """As `repr`, but sets are sorted, so that the text is the same in every process."""
    if type(state) is str:
        return repr(state).translate(_ESCAPES)
    if type(state) is tuple:
        return f"({', '.join(map(literal, state))}{',' * (len(state) == 1)})"
    if type(state) is frozenset:
        items = sorted(map(literal, state), key=lambda text: (len(text), text))
        return f"{{{', '.join(items)}}}" if items else "set()"
    if type(state) is Sum:
        return f"Sum({', '.join(map(literal, state.parts))})"
    return repr(state)
