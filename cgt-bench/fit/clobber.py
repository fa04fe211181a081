"""Fits the weights by which the winner search orders Clobber's moves, and prints their file.

It searches random openings with a program that logs samples: positions with the result and the cost of
every move. A move's score is linear in its patterns, and the softmax of the scores is fitted to favour
the winning moves in inverse proportion to their costs. See docs/benchmarks.md#fitted-weights.
"""

import argparse
import os
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from itertools import islice, product

import numpy as np
from numpy.typing import NDArray

# Rows, columns and random moves. The largest boards that are timed, 2x18, 4x8 and 5x6, are left out.
OPENINGS = [
    (2, 16, 2),
    (2, 20, 4),
    (3, 9, 2),
    (3, 10, 3),
    (3, 12, 6),
    (4, 7, 3),
    (4, 9, 8),
    (5, 5, 1),
    (5, 7, 8),
    (6, 6, 8),
]
# One sample near the root can cost more than all the others together.
LIMITS = ["--timeout", "5", "--max-memory", "1G"]
RIDGE = 10.0
STEPS = 300
SWAP = str.maketrans("xo", "ox")
EVENT = re.compile(r"sample mover=(\w+) moves=(\S+)")

Vector = NDArray[np.float64]


@dataclass(frozen=True)
class Move:
    """What a move leaves, as the player who makes it sees it. Her stones are `x`."""

    parts: list[str]
    values: float
    killer_bonus: float
    wins: bool
    work: int


def opening(rng: random.Random) -> tuple[str, str]:
    """A board, and the player to move."""
    rows, columns, moves = rng.choice(OPENINGS)
    stones = {(y, x): "xo"[(y + x) % 2] for y in range(rows) for x in range(columns)}
    for turn in range(moves):
        own, other = "xo"[turn % 2], "ox"[turn % 2]
        captures = [
            ((y, x), to)
            for (y, x), stone in stones.items()
            for to in ((y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1))
            if stone == own and stones.get(to) == other
        ]
        start, end = rng.choice(captures)
        stones[end] = stones.pop(start)
    lines = ("".join(stones.get((y, x), ".") for x in range(columns)) for y in range(rows))
    return "|".join(lines), ["left", "right"][moves % 2]


def search(program: str, board: str, first: str, most: int) -> list[list[Move]]:
    """The first samples of a search, without those that leave little to choose."""
    flags = ["--first", first, "--threads", "1", "--without", "solver", "--verbose", *LIMITS]
    samples = []
    with subprocess.Popen(
        [program, "winner", "clobber", board, *flags],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        for event in islice(filter(None, map(EVENT.search, process.stderr or [])), most):
            moves = []
            for move in event[2].split(";"):
                wins, nodes, values, bonus, parts = move.split(",")
                seen = (parts.translate(SWAP) if event[1] == "Right" else parts).split("+")
                work = int(nodes) + 1
                moves.append(Move(seen, float(values), float(bonus), wins == "true", work))
            if len(moves) > 4 and any(move.wins for move in moves):
                samples.append(moves)
        process.kill()
    return samples


@cache
def least_image(cells: str) -> str:
    """The same three rows for every flip and turn of nine cells."""
    images = []
    rows = [cells[:3], cells[3:6], cells[6:]]
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        images += ["|".join(rows), "|".join(rows[::-1])]
    return min(images)


def patterns(part: str) -> list[str]:
    """Each stone of a part with the eight cells round it."""
    rows = [f".{row}." for row in part.split("|")]
    rows = ["." * len(rows[0]), *rows, "." * len(rows[0])]
    return [
        least_image(above[x : x + 3] + row[x : x + 3] + below[x : x + 3])
        for above, row, below in zip(rows, rows[1:], rows[2:], strict=False)
        for x, cell in enumerate(row[1:])
        if cell != "."
    ]


def fit(samples: list[list[Move]], names: list[str]) -> Vector:
    """The weights of the patterns, and then of a stone, of the values and of the killer bonus."""
    columns = {name: column for column, name in enumerate(names)}
    moves = [move for sample in samples for move in sample]
    found = [[columns[name] for part in move.parts for name in patterns(part)] for move in moves]
    used = np.array([column for row in found for column in row])
    stones = np.array([len(row) for row in found])
    move_of = np.repeat(np.arange(len(moves)), stones)
    others = np.column_stack([stones, [(move.values, move.killer_bonus) for move in moves]])
    sizes = np.array([len(sample) for sample in samples])
    sample_of = np.repeat(np.arange(len(samples)), sizes)

    def shares(amounts: Vector) -> Vector:
        return np.asarray(amounts / np.bincount(sample_of, amounts)[sample_of], np.float64)

    wanted = shares(np.array([move.wins / move.work for move in moves]))
    # More is at stake in a position with more moves.
    stakes = sizes[sample_of] / 10
    weights, mean, square = np.zeros((3, len(names) + others.shape[1]))
    for step in range(1, STEPS + 1):
        scores = np.bincount(move_of, weights[used], len(moves)) + others @ weights[len(names) :]
        errors = stakes * (shares(np.exp(scores)) - wanted)
        own = np.bincount(used, errors[move_of], len(names))
        gradient = np.concatenate([own, errors @ others]) + RIDGE * weights
        # A step of the Adam optimiser, with a rate that falls to zero.
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient**2 - square)
        spread = np.sqrt(square / (1 - 0.99**step)) + 1e-8
        weights -= 0.03 * (1 - step / STEPS) * mean / (1 - 0.9**step) / spread
    return np.asarray(weights, np.float64)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="a release build of cgt-cli with `--cfg cgt_samples`")
    parser.add_argument("--boards", type=int, default=900, help="how many openings to search")
    parser.add_argument("--samples", type=int, default=1000, help="the most samples of one search")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    rng = random.Random(arguments.seed)
    openings = [opening(rng) for _ in range(arguments.boards)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        found = [pool.submit(search, arguments.program, *o, arguments.samples) for o in openings]
    samples = [sample for some in found for sample in some.result()]
    if not samples:
        sys.exit(f"{arguments.program} logged no samples: build it with `--cfg cgt_samples`")

    filled = ("".join(cells) for cells in product(".xo", repeat=9) if cells[4] != ".")
    names = sorted({least_image(cells) for cells in filled})
    *own, stone, values, _ = fit(samples, names)
    print(f"// Written by cgt-bench/fit/clobber.py from {len(samples)} positions.")
    for name, weight in zip(names, own, strict=True):
        print(name, round(1000 * (weight + stone) / values))


if __name__ == "__main__":
    main()
