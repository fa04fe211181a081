"""Making values, and a method of `Value` for each function of expressions."""

from __future__ import annotations

from cgtkit import _engine
from cgtkit._engine import MisereForm, Value
from cgtkit._position import Playable, Position, Sum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from fractions import Fraction
    from typing import Any, TypeAlias

    from typing_extensions import Unpack

    from cgtkit._limits import Limits

    Valued: TypeAlias = Value | Position | Sum | int | Fraction | float | str

NUMBERS = frozenset({"left_stop", "right_stop", "mean", "temperature"})
"""The functions whose numbers Python gets as Fractions. A stop of a loopy value may be no number."""


def value(thing: Valued, /, **limits: Unpack[Limits]) -> Value:
    """The value of an expression such as "{3||2|1}", of a number, or of a position or a sum."""
    return _engine.to_value(_solved(thing, limits), **limits)


def form(left: Iterable[Valued], right: Iterable[Valued], /, **limits: Unpack[Limits]) -> Value:
    """The value `{left | right}`. An option is anything that `value` takes."""
    if isinstance(left, str) or isinstance(right, str):
        raise TypeError("the options of a player are a list, not one string")
    sides = ([_solved(option, limits) for option in side] for side in (left, right))
    return _engine.form(next(sides), next(sides), **limits)


def evaluate(
    expression: str,
    variables: Mapping[str, Valued | MisereForm] | None = None,
    /,
    **limits: Unpack[Limits],
) -> Any:
    """What `cgt-cli eval` gives.

    That is a Value, a MisereForm, an int, a bool, an Outcome, a list of values or text.
    """
    known = {
        name: thing if isinstance(thing, MisereForm) else _solved(thing, limits)
        for name, thing in (variables or {}).items()
    }
    return _engine.evaluate(expression, known, **limits)


def _solved(thing: Valued, limits: Limits) -> Value | int | Fraction | float | str:
    return thing.value(**limits) if isinstance(thing, Playable) else thing


def _method(name: str, parameters: list[str], summary: str) -> Callable[..., Any]:
    """The value is the parameter `g`, or else the first, and the others keep their order."""
    place = parameters.index("g") if "g" in parameters else 0
    others = parameters[:place] + parameters[place + 1 :]

    def apply(this: Value, arguments: list[Any], limits: Any) -> Any:
        arguments.insert(place, this)
        answer = Value._apply(name, arguments, **limits)
        return answer.to_fraction() if name in NUMBERS and answer.is_number() else answer

    shapes: list[Any] = [
        lambda self, **limits: apply(self, [], limits),
        lambda self, a, **limits: apply(self, [a], limits),
        lambda self, a, b, **limits: apply(self, [a, b], limits),
    ]
    method = shapes[len(others)]
    names = ("self", *others, "limits")
    method.__code__ = method.__code__.replace(co_name=name, co_varnames=names)
    method.__name__, method.__qualname__ = name, f"Value.{name}"
    method.__doc__ = (
        f"{name}({', '.join(parameters)}), with this as {parameters[place]}: {summary}."
    )
    return method  # type: ignore[no-any-return]


for _function in _engine.functions():
    setattr(Value, _function[0], _method(*_function))
