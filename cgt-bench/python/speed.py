"""Times the Python package beside bare Python and beside the command line.

Usage: python cgt-bench/python/speed.py PATH/TO/cgt-cli
"""

import json
import subprocess
import sys
import time
import timeit
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from typing import Any

import cgtkit as cgt

RUNS = 7
Rules = Callable[[Any, cgt.Player], Iterable[Hashable]]
Cells = frozenset[tuple[int, int]]

DOMINOES = {
    cgt.LEFT: [0b100001 << cell for cell in range(15)],
    cgt.RIGHT: [0b11 << cell for cell in range(20) if cell % 5 < 4],
}
NEIGHBOURS = [
    [j for j in range(12) if abs(i // 4 - j // 4) + abs(i % 4 - j % 4) == 1] for i in range(12)
]


def domineering_cells(free: Cells, player: cgt.Player) -> Iterator[Cells]:
    for row, column in free:
        other = (row + 1, column) if player == cgt.LEFT else (row, column + 1)
        if other in free:
            yield free - {(row, column), other}


def domineering_bits(taken: int, player: cgt.Player) -> list[int]:
    return [taken | domino for domino in DOMINOES[player] if not taken & domino]


def domineering_scan(taken: int, player: cgt.Player) -> Iterator[int]:
    for domino in DOMINOES[player]:
        if not taken & domino:
            yield taken | domino


def clobber_text(board: str, player: cgt.Player) -> Iterator[str]:
    own, enemy = "xo" if player == cgt.LEFT else "ox"
    for i, stone in enumerate(board):
        if stone == own:
            for j in NEIGHBOURS[i]:
                if board[j] == enemy:
                    cells = list(board)
                    cells[i], cells[j] = ".", own
                    yield "".join(cells)


def subtraction(heap: int, player: cgt.Player) -> list[int]:
    return [heap - take for take in ((1, 2) if player == cgt.LEFT else (1, 3)) if take <= heap]


def walk(rules: Rules, start: Hashable) -> None:
    """Visits each position once, and computes nothing."""
    seen, waiting, players = {start}, [start], (cgt.LEFT, cgt.RIGHT)
    while waiting:
        state = waiting.pop()
        for player in players:
            for option in rules(state, player):
                if option not in seen:
                    seen.add(option)
                    waiting.append(option)


def afresh(job: Callable[[], object]) -> object:
    """Freeing the positions is timed too, as it is in `walk`."""
    result = job()
    cgt.forget()
    return result


def solve(rules: Rules, start: Hashable) -> object:
    return afresh(cgt.game(rules)(start).value)


def best(*jobs: Callable[[], object]) -> list[float]:
    """The jobs take turns, so that a change in the machine's speed touches them alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(RUNS):
        for job, own in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            own.append(time.perf_counter() - start)
    return [min(own) for own in times]


def output(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def rules_in_python() -> None:
    cells = frozenset((row, column) for row in range(4) for column in range(5))
    workloads: list[tuple[Rules, Hashable, str]] = [
        (domineering_cells, cells, 'domineering("4x5")'),
        (domineering_bits, 0, 'domineering("4x5")'),
        (domineering_scan, 0, 'domineering("4x5")'),
        (clobber_text, "xoxooxoxxoxo", 'clobber("xoxo|oxox|xoxo")'),
        (subtraction, 2000, 'partizan_subtraction("1,2/1,3:2000")'),
    ]
    for rules, start, same in workloads:
        assert solve(rules, start) == cgt.value(same)
        ours, bare = best(partial(solve, rules, start), partial(walk, rules, start))
        print(f"{rules.__name__}: {ours:.4f} s, {ours / bare:.2f} times the bare walk")


def operators() -> None:
    for first, second in [("^", "*"), ("1/2", "3"), ("{3||2|1}", "{1|-1}")]:
        names = {"g": cgt.value(first), "h": cgt.value(second)}
        for statement in ["g + h", "g <= h", "g == h", "g > 0"]:
            seconds = min(timeit.repeat(statement, globals=names, number=100_000, repeat=RUNS))
            print(f"{statement} for {first} and {second}: {seconds * 1e4:.0f} ns")


def processes(command_line: str) -> None:
    python = partial(output, sys.executable, "-c")
    loaded, bare = best(partial(python, "import cgtkit"), partial(python, "pass"))
    print(f"import cgtkit: {loaded * 1e3:.1f} ms, of which Python's start is {bare * 1e3:.1f} ms")
    for command, method, game, text in [
        ("solve", "value", "domineering", "6x6"),
        ("winner", "outcome", "domineering", "8x8"),
        ("winner", "outcome", "clobber", "4x6"),
    ]:
        script = f"import cgtkit; print(cgtkit.position({game!r}, {text!r}).{method}())"
        theirs = partial(output, command_line, command, game, text, "--json")
        assert json.loads(theirs())[method] == python(script).strip()
        call = partial(afresh, getattr(cgt.position(game, text), method))
        alone, whole, compiled = best(call, partial(python, script), theirs)
        print(
            f"{command} {game} {text}: {compiled:.3f} s; from Python {alone / compiled:.2f} times "
            f"that, and {whole / compiled:.2f} with Python's start"
        )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    rules_in_python()
    operators()
    processes(sys.argv[1])
