"""The keywords that every long call takes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, TypedDict


class Limits(TypedDict, total=False):
    """What one call may use. Reaching a limit raises `LimitError`.

    timeout: in seconds.
    max_memory: in bytes, or a size such as "2G". It does not count what else the process holds.
    threads: the default is one for each core. Rules in Python always run on the calling thread.
    shortcuts: with False, only a game's moves are used, and no splitting, symmetry or theorem.
    method: "exhaustive" or "search" forces a way of finding values, for tests and benchmarks.
        The default, "auto", chooses for each part. No answer depends on it.
    progress: whether long work shows a line of progress, or a function that is given that line.
        By default it is shown in a terminal and in a notebook.
    """

    timeout: float | None
    max_memory: int | str | None
    threads: int | None
    shortcuts: bool
    method: Literal["auto", "exhaustive", "search"] | None
    progress: bool | Callable[[str], object] | None
