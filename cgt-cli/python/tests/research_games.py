"""Games and helpers for the tests of tables, searches and checks. It is a command line too."""

import json
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product

import pytest

import cgtkit as cgt


@cgt.game(name="tumbling")
def toppling(row, player):
    for i, domino in enumerate(row):
        if domino == ("l" if player == cgt.LEFT else "r"):
            yield row[:i]
            yield row[i + 1 :]


@cgt.impartial_game(name="skittles")
def kayles(n):
    for take in (1, 2):
        for i in range(n - take + 1):
            yield cgt.Sum(i, n - take - i)


@dataclass(frozen=True)
class Heap:
    """A state whose text does not read back."""

    tokens: int


@cgt.impartial_game(name="take-three")
def take_three(heap):
    return [Heap(heap.tokens - take) for take in (1, 2, 3) if take <= heap.tokens]


class Strip(cgt.Game):
    """Clobber on a strip, with every method."""

    name = "clobber-strip"
    examples = ("xoxo.xxo", "xxoxoox")

    def moves(self, row, player):
        own, other = "xo" if player == cgt.LEFT else "ox"
        for i in range(len(row) - 1):
            if row[i : i + 2] == own + other:
                yield row[:i] + "." + own + row[i + 2 :]
            if row[i : i + 2] == other + own:
                yield row[:i] + own + "." + row[i + 2 :]

    def parse(self, text):
        if set(text) - set("xo."):
            raise ValueError("a strip has only x, o and .")
        return text

    def split(self, row):
        return [part for part in row.split(".") if part]

    def normalize(self, row):
        return min(row, row[::-1])

    def family(self, size):
        return ["".join(cells) for cells in product("xo", repeat=int(size))]

    def measures(self):
        return {"lefts": lambda row: row.count("x")}


strip = Strip()


def command_line(*words, input=None):
    """What the command line prints, with the games of this file."""
    command = [sys.executable, __file__, *map(str, words)]
    run = subprocess.run(command, input=input, capture_output=True, text=True, timeout=120)
    assert run.returncode == 0, run.stderr
    return run.stdout


def json_lines(*words, input=None):
    return [json.loads(line) for line in command_line(*words, "--json", input=input).splitlines()]


def as_json(rows):
    """Rows with their entries as the command line's JSON has them."""

    def entry(cell):
        if isinstance(cell, list):
            return list(map(entry, cell))
        return cell if cell is None or isinstance(cell, int) else str(cell)

    return [{label: entry(cell) for label, cell in row.items()} for row in rows]


@contextmanager
def interrupted(when):
    """Expects the block to be ended by Ctrl-C, which another thread presses once `when()`."""
    is_over = threading.Event()

    def press():
        while not is_over.wait(0.01):
            if when():
                return signal.raise_signal(signal.SIGINT)

    # A process in the background of a shell starts with the signal ignored.
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            threading.Thread(target=press).start()
            yield caught
    finally:
        is_over.set()
        signal.signal(signal.SIGINT, earlier)


if __name__ == "__main__":
    cgt.main()
