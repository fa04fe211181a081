import _thread
import os
import signal
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import cgtkit as cgt


@cgt.impartial_game
def wide(state):
    """Far too many positions, in short lines of play."""
    return [(*state, k) for k in range(9)] if len(state) < 12 else []


ENDLESS = {
    "value": lambda **limits: cgt.position("domineering", "9x9").value(**limits),
    "outcome": lambda **limits: cgt.position("clobber", "9x9").outcome(**limits),
    "expression": lambda **limits: cgt.value('amazons("x....|.....|.....|.....|....o")', **limits),
    "heaps": lambda **limits: cgt.position("octal", "0.007:90000000").value(**limits),
    "rules": lambda **limits: wide(()).value(**limits),
    "mixed": lambda **limits: (wide((0,) * 11) + cgt.position("clobber", "9x9")).value(**limits),
    "method": lambda **limits: cgt.value("Tiny(2) + {3|^}").times(10**6, **limits),
}
each_job = pytest.mark.parametrize("job", ENDLESS.values(), ids=ENDLESS)


@pytest.fixture(autouse=True)
def _the_engine_works_afterwards():
    yield
    assert str(cgt.position("clobber", "xxo").value()) == "^"
    assert str(wide((0,) * 9).value()) == "*"
    cgt.forget()


@each_job
def test_timeout(job):
    with pytest.raises(cgt.LimitError, match="time limit of 0.1 s") as raised:
        job(timeout=0.1)
    assert raised.value.limit == "time"


@pytest.mark.parametrize("name", ["value", "rules", "mixed", "method"])
def test_max_memory(name):
    with pytest.raises(cgt.LimitError, match="memory limit of 2 MiB") as raised:
        ENDLESS[name](max_memory="2M", timeout=100)
    assert raised.value.limit == "memory"


def test_max_memory_counts_neither_other_data_nor_earlier_work():
    other = b"x" * (200 << 20)
    with pytest.raises(cgt.LimitError):
        ENDLESS["value"](timeout=0.3)
    assert cgt.position("domineering", "3x3").value(max_memory=1 << 20) == cgt.value("+-1")
    assert str(wide((0,) * 9).value(max_memory=20 << 20)) == "*"
    assert other


@each_job
@pytest.mark.parametrize("by_signal", [False, True])
def test_ctrl_c_from_a_thread_that_had_to_run(job, by_signal):
    press = (lambda: os.kill(os.getpid(), signal.SIGINT)) if by_signal else _thread.interrupt_main
    threading.Timer(0.15, press).start()
    with pytest.raises(KeyboardInterrupt):
        job(timeout=100)


def test_ctrl_c_stops_an_operator_and_rules_that_do_not_return():
    def spin(_):
        end = time.monotonic() + 100
        while time.monotonic() < end:
            pass

    g = cgt.value("Tiny(2) + {3|^}")
    for job in [lambda: g * 10**6, cgt.impartial_game(spin)(0).value]:
        threading.Timer(0.15, _thread.interrupt_main).start()
        with pytest.raises(KeyboardInterrupt):
            job()


def test_slow_rules_keep_to_the_timeout():
    calls = []

    @cgt.impartial_game
    def slow(n):
        calls.append(time.sleep(0.02))
        return [n + 1]

    with pytest.raises(cgt.LimitError):
        slow(0).value(timeout=0.05)
    assert len(calls) <= 4


def test_a_long_list_of_options_keeps_to_the_limits():
    slow = cgt.impartial_game(lambda _: iter(lambda: time.sleep(1e-4), 0))
    with pytest.raises(cgt.LimitError, match="time limit"):
        slow(0).value(timeout=0.05)
    large = cgt.impartial_game(lambda _: (f"{k:2000}" for k in range(10**5)))
    with pytest.raises(cgt.LimitError, match="memory limit"):
        large(0).moves(cgt.LEFT, max_memory="10M")


@each_job
def test_progress_reaches_a_function_that_can_end_the_work(job):
    def report(line):
        raise EOFError(line)

    with pytest.raises(EOFError, match=r"\d+ s: \d+ positions, \d+ values"):
        job(progress=report, timeout=100)


def test_progress_is_wiped_and_is_only_for_a_reader(capsys):
    for progress in [None, False, True]:
        with pytest.raises(cgt.LimitError):
            ENDLESS["value"](timeout=0.6, progress=progress)
        shown = capsys.readouterr().err
        assert ("positions" in shown and shown.endswith(" \r")) if progress else not shown


def test_threads_share_the_engine():
    """A thread that keeps the interpreter's lock waits here for a table that another is filling."""
    heap = cgt.position("octal", "0.007:6000")
    jobs = [heap, wide((0,) * 8) + heap, cgt.position("domineering", "4x4"), wide((1,) * 8)] * 3
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(cgt.value, jobs))
    cgt.forget()
    assert together == [job.value(threads=1) for job in jobs]


@pytest.mark.parametrize("release", ["forget", "redefine", "limit"])
def test_states_are_freed(release):
    class State:
        def __init__(self):
            self.ballast = b"x" * 10_000

    alive = weakref.WeakSet()

    def rules(_):
        state = State()
        alive.add(state)
        return [state] if release == "limit" or len(alive) < 100 else []

    position = cgt.impartial_game(rules)(0)
    if release == "limit":
        with pytest.raises(cgt.LimitError, match="memory"):
            position.value(max_memory="20M")
    else:
        position.value()
        assert len(alive) == 99
        cgt.forget() if release == "forget" else cgt.impartial_game(rules)
    assert not alive


@pytest.mark.parametrize(
    "limits",
    [
        {"timeout": -1},
        {"timeout": float("nan")},
        {"timeout": "soon"},
        {"max_memory": 0},
        {"max_memory": "lots"},
        {"threads": 0},
        {"threads": 10**30},
        {"progress": "yes"},
        {"method": "guess"},
        {"method": 1},
        {"method": "search", "shortcuts": False},
    ],
    ids=str,
)
def test_a_bad_limit_is_refused(limits):
    with pytest.raises(ValueError, match=next(iter(limits))):
        cgt.position("clobber", "xo").value(**limits)


@pytest.mark.parametrize("method", ["auto", "exhaustive", "search", None])
def test_every_method_gives_the_value(method):
    cgt.forget()
    assert cgt.position("domineering", "4x5").value(method=method) == 1


def test_huge_limits_are_no_limits():
    limits = {"timeout": float("inf"), "max_memory": 10**30, "threads": None}
    assert (
        wide((0,) * 9).outcome(**limits) == cgt.position("clobber", "xo").outcome(**limits) == "N"
    )
