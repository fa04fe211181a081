"""Times the commands of figures.tsv, checks their answers, and prints Markdown tables.

The exit code is 1 if the first program gives a wrong answer or none, and 2 for bad arguments.
"""

import argparse
import json
import os
import resource
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby, starmap
from pathlib import Path
from typing import Any

ROWS = Path(__file__).with_name("figures.tsv")
REPEAT_BELOW_SECONDS = 1.5
# macOS counts resident memory in bytes, and Linux in KiB.
UNITS_IN_MIB = 1 << (20 if sys.platform == "darwin" else 10)


@dataclass(frozen=True)
class Row:
    section: str
    command: str
    checks: dict[str, str]
    is_long: bool
    label: str

    def text(self) -> str:
        return f"{self.section}: {self.command} {self.label}"


@dataclass(frozen=True)
class Program:
    path: str
    timeout: float


@dataclass(frozen=True)
class Run:
    seconds: float
    memory: str
    nodes: int | None


class NoAnswer(Exception):
    """A run gave a wrong answer or none. The message says which."""


def read_rows() -> list[Row]:
    rows, section = [], ""
    for number, line in enumerate(ROWS.read_text(encoding="utf-8-sig").splitlines(), 1):
        line = line.strip()
        if line.startswith("["):
            section = line.strip("[]")
        elif line and not line.startswith("#"):
            command, checks, length, label, *_ = [*line.split("\t"), "", "", ""]
            pairs = [check.partition("=")[::2] for check in checks.split()]
            if not pairs or not all(map(all, pairs)) or length not in ("", "quick", "long"):
                sys.exit(f"{ROWS}:{number}: expected COMMAND, KEY=ANSWER, and `quick` or `long`")
            rows.append(Row(section, command, dict(pairs), length == "long", label))
    return rows


def kill(pid: int) -> None:
    with suppress(ProcessLookupError):
        os.kill(pid, signal.SIGKILL)


def run(program: Program, row: Row) -> Run:
    """Times one whole process. Only `wait4` tells the memory of a single child."""
    command = [program.path, *shlex.split(row.command), "--json"]
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors)
        timer = threading.Timer(program.timeout, kill, [process.pid])
        timer.daemon = True
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        if seconds >= program.timeout:
            raise NoAnswer(f"over {program.timeout:g} s")
        if process.returncode != 0:
            errors.seek(0)
            note(program, row, errors.readline().decode(errors="replace").strip())
            raise NoAnswer(f"exit code {process.returncode}")
        output.seek(0)
        report = read_report(output)
    for key, expected in row.checks.items():
        if (found := fact(report, key)) != expected:
            note(program, row, f"{key} should be {expected}, and is {found}")
            raise NoAnswer("WRONG")
    return Run(seconds, memory(usage.ru_maxrss), report.get("nodes"))


def note(program: Program, row: Row, message: str) -> None:
    print(f"{program.path} {row.command}: {message}", file=sys.stderr)


def read_report(lines: Iterable[bytes]) -> dict[str, Any]:
    """The last line of JSON, with the number of lines under the key `lines`."""
    count, last = 0, b""
    for line in lines:
        count, last = count + 1, line
    try:
        return {**json.loads(last), "lines": count}
    except (ValueError, TypeError):
        raise NoAnswer("no JSON") from None


def fact(report: dict[str, Any], key: str) -> str:
    found = report.get(key)
    if isinstance(found, list) and found:
        found = found[-1]
    return found if isinstance(found, str) else json.dumps(found)


def memory(peak: int) -> str:
    """A child's peak counts what this script held when it started, so a smaller one is hidden."""
    own = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    if peak <= own:
        return f"under {own // UNITS_IN_MIB + 1} MiB"
    return f"{peak / UNITS_IN_MIB:,.0f} MiB"


def measure(programs: list[Program], row: Row, runs: int) -> list[Run | NoAnswer]:
    """Each program's best run. They take turns, so that a busy spell slows them alike."""
    best: dict[int, Run | NoAnswer] = {}
    for _ in range(runs):
        for index, program in enumerate(programs):
            old = best.get(index)
            if isinstance(old, NoAnswer) or (old and old.seconds >= REPEAT_BELOW_SECONDS):
                continue
            try:
                new = run(program, row)
                best[index] = old if old and old.seconds < new.seconds else new
            except NoAnswer as fault:
                best[index] = fault
    return list(best.values())


def code(text: str) -> str:
    return "`" + text.replace("|", "\\|") + "`"


def answer(key: str, expected: str) -> str:
    if key == "wins":
        return "wins" if expected == "true" else "loses"
    shown = f"{int(expected):,}" if key != "value" and expected.isdigit() else code(expected)
    return shown if key in ("value", "count") else f"{key.replace('_', ' ')} {shown}"


def figures(result: Run | NoAnswer) -> list[str]:
    if isinstance(result, NoAnswer):
        return [str(result), ""]
    decimals = sum(result.seconds < bound for bound in (0.1, 10, 100))
    return [f"{result.seconds:.{decimals}f} s", result.memory]


def print_cells(cells: list[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_section(
    rows: list[Row], programs: list[Program], runs: int
) -> list[list[Run | NoAnswer]]:
    """Prints each row as soon as it is measured, and gives the results."""
    has_nodes = all("wins" in row.checks for row in rows)
    columns = ["Nodes"] * has_nodes + ["Time", "Memory"]
    columns += ["Second's time", "Second's memory", "Ratio"] * (len(programs) - 1)
    print(f"## {rows[0].section}\n")
    print_cells(["Command", "Answer", *columns])
    print_cells(["---", "---"] + ["---:"] * len(columns))
    results = []
    for row in rows:
        results.append(measure(programs, row, runs))
        first, *others = results[-1]
        cells = [row.label or code(row.command), ", ".join(starmap(answer, row.checks.items()))]
        if has_nodes:
            cells.append(f"{first.nodes:,}" if isinstance(first, Run) and first.nodes else "")
        cells += figures(first)
        for other in others:
            cells += figures(other)
            if isinstance(first, Run) and isinstance(other, Run):
                cells.append(f"{first.seconds / other.seconds:#.3g}")
            else:
                cells.append("")
        print_cells(cells)
    print()
    return results


def executable(text: str) -> str:
    if path := shutil.which(text):
        return path
    raise argparse.ArgumentTypeError(f"there is no program `{text}`")


def seconds(text: str) -> float:
    if not 0 < float(text) <= 1e9:
        raise ValueError(text)
    return float(text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("program", type=executable, help="the cgt-cli to time")
    add("--only", action="append", metavar="TEXT", help="the sections or rows with this text")
    add("--quick", action="store_true", help="leave out the rows that are marked as long")
    add("--runs", type=int, default=3, metavar="N", help="runs of a row under 1.5 s (default: 3)")
    add("--timeout", type=seconds, default=600, metavar="SECONDS", help="of a run (default: 600)")
    add("--second", type=executable, metavar="PROGRAM", help="another cgt-cli to time in turn")
    add("--second-timeout", type=seconds, default=30, metavar="SECONDS", help="(default: 30)")
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("--runs must be at least 1")

    rows = [row for row in read_rows() if not (args.quick and row.is_long)]
    wanted = [text.lower() for text in args.only or [""]]
    for text in wanted:
        if not any(text in row.text().lower() for row in rows):
            parser.error(f"no {'quick ' * args.quick}row of {ROWS.name} has the text `{text}`")
    rows = [row for row in rows if any(text in row.text().lower() for text in wanted)]
    programs = [Program(args.program, args.timeout)]
    if args.second:
        programs.append(Program(args.second, args.second_timeout))
        print(f"The ratio is the time of {code(args.program)} over that of {code(args.second)}.\n")

    results = []
    for _, section in groupby(rows, key=lambda row: row.section):
        results += print_section(list(section), programs, args.runs)
    return int(any(isinstance(first, NoAnswer) for first, *_ in results))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
