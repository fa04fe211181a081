"""What a notebook shows of a position."""

from __future__ import annotations

import warnings

from cgtkit._engine import PATIENCE
from cgtkit._errors import LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cgtkit._position import Playable


def image(position: Playable) -> str | None:
    """The position as SVG, unsolved, or None if its text must do."""
    try:
        return position.draw(values=False, timeout=PATIENCE, progress=False)._repr_svg_()
    except LimitError:
        return None
    except Exception as error:  # noqa: BLE001 (a game may raise anything)
        advice = "call .draw(values=False) for the traceback"
        warnings.warn(f"no picture, because of {error!r}: {advice}", stacklevel=3)
        return None
