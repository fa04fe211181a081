"""The command line, with the games that the program has defined."""

from __future__ import annotations

import codecs
import os
import sys
from collections.abc import Iterable
from typing import NoReturn

from cgtkit import _engine
from cgtkit._ruleset import REPLACED

_BAD_INPUT = 2
_INTERRUPTED = 130


def main(arguments: Iterable[str | os.PathLike[str]] | None = None) -> NoReturn:
    """Runs a command of `cgt-cli`, which then knows every game defined so far.

    The arguments are those of the program unless they are given, as in `main(["solve", "nim", "3"])`.
    It always ends by raising `SystemExit` with the command's exit code.

    In a notebook or a test, the command uses `sys.stdin`, `sys.stdout` and `sys.stderr`, and leaves
    the interpreter as it was. A program's own command may end the process at once, as `cgt-cli`
    does after a second Ctrl-C.
    """
    if isinstance(arguments, (str, bytes)):
        raise TypeError('the arguments must be a list, such as ["solve", "nim", "3"]')
    words = sys.argv[1:] if arguments is None else [os.fspath(word) for word in arguments]
    is_own = words == sys.argv[1:]
    if is_own and "ipykernel" in sys.modules and words and words[0].startswith(("-f", "--f=")):
        print("error: a notebook has no command line", file=sys.stderr)
        print('hint: give the arguments, as in cgt.main(["games"])', file=sys.stderr)
        raise SystemExit(_BAD_INPUT)
    try:
        code = _run([_program() if is_own else "cgt-cli", *words], is_own and _is_batch())
    except KeyboardInterrupt:
        code = _INTERRUPTED
    raise SystemExit(code)


def _run(words: list[str], offers_process: bool) -> int:
    import signal
    import threading

    # Only an exception can stop rules that never return. Handlers that the program or its shell has
    # chosen are kept, unless the process is there for this command alone.
    if threading.current_thread() is not threading.main_thread():
        signals, offers_process = [], False
    elif offers_process:
        signals = [signal.SIGINT, signal.SIGTERM]
    else:
        signals = [signal.SIGTERM] if signal.getsignal(signal.SIGTERM) == signal.SIG_DFL else []
    saved = {number: signal.getsignal(number) for number in signals}
    saved = {number: handler for number, handler in saved.items() if handler is not None}
    try:
        for number in saved:
            signal.signal(number, signal.default_int_handler)
        _flush(offers_process)
        return _engine.run_command(words, offers_process, list(REPLACED.items()), Streams())
    finally:
        for number, handler in saved.items():
            signal.signal(number, handler)
        _flush(offers_process)


def _is_batch() -> bool:
    """Whether there is no prompt to come back to, and nothing has taken over a standard stream."""
    streams = (sys.stdin, sys.stdout, sys.stderr)
    is_interactive = hasattr(sys, "ps1") or bool(sys.flags.inspect)
    return not is_interactive and streams == (sys.__stdin__, sys.__stdout__, sys.__stderr__)


def _program() -> str:
    """What the user types to start this program."""
    spec = getattr(sys.modules.get("__main__"), "__spec__", None)
    name = os.path.basename(sys.argv[0]) if sys.argv else ""
    if spec is not None and spec.name != "__main__":
        return f"python -m {spec.name.removesuffix('.__main__')}"
    return f"python {name}" if name.endswith(".py") else "cgt-cli"


def _flush(offers_process: bool) -> None:
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except BrokenPipeError:
            if offers_process:
                # Python would try again as it exits, complain, and change the exit code.
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        except (AttributeError, OSError, ValueError):
            pass  # The command finds out for itself that a stream is missing, full or closed.


class Streams:
    """Python's standard streams, for a command that does not have the process to itself."""

    def __init__(self) -> None:
        # A write may end in the middle of a character.
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode

    def read_line(self) -> bytes:
        try:
            # A notebook answers `input`, and not `sys.stdin`.
            return f"{input()}\n".encode(errors="surrogateescape")
        except EOFError:
            return b""

    def write_out(self, data: bytes) -> None:
        print(self._decode(data), end="", flush=True)

    def write_err(self, data: bytes) -> None:
        print(data.decode(errors="replace"), end="", file=sys.stderr, flush=True)
