"""What the engine does in Python while a call is at work."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable
from typing import Any

_PATIENCE = 1.0
"""The seconds before a line that nobody asked for appears."""


def offer_lock() -> None:
    """Entering any function lets a thread that waits for the interpreter have its turn."""


class Line:
    """A line of progress, which is written over in place and wiped at the end."""

    def __init__(self, choice: bool | Callable[[str], object] | None) -> None:
        self._choice = _has_reader() if choice is None else choice
        self._quiet = _PATIENCE if choice is None else 0.0
        self._started = time.monotonic()
        self._width = 0
        self._display: Any = None

    def show(self, status: str) -> None:
        seconds = time.monotonic() - self._started
        text = f"{seconds:.0f} s: {status}"
        if callable(self._choice):
            self._choice(text)
        elif self._choice and seconds >= self._quiet:
            self._write(text)

    def close(self) -> None:
        if self._display is not None:
            self._display.update({"text/plain": "", "text/html": ""}, raw=True)
        elif self._width:
            self._write("", end="\r")

    def _write(self, text: str, end: str = "") -> None:
        if self._display is not None:
            self._display.update({"text/plain": text}, raw=True)
        elif _is_notebook():
            # A notebook would show standard error in red, and keep every version of the line.
            display = sys.modules["IPython.display"].display
            self._display = display({"text/plain": text}, raw=True, display_id=True)
        else:
            print("\r" + text.ljust(self._width), end=end, file=sys.stderr, flush=True)
            self._width = len(text)


def _is_notebook() -> bool:
    shell = "IPython.display" in sys.modules and sys.modules["IPython"].get_ipython()
    return hasattr(shell, "kernel")


def _has_reader() -> bool:
    is_shown = _is_notebook() or (sys.stderr is not None and sys.stderr.isatty())
    return is_shown and threading.current_thread() is threading.main_thread()
