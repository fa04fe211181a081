"""Values, positions and games in other processes: `multiprocessing` and a Dask cluster."""

import multiprocessing
import os
import subprocess
import sys
import threading
import traceback
from fractions import Fraction

import pytest
from distributed import Client, LocalCluster
from process_games import (
    TravellingTake,
    out_of_time,
    solved,
    solved_at,
    solved_on_threads,
    take_at_most,
    travelling_dominoes,
    travelling_fault,
)

import cgtkit as cgt
from cgtkit import gallery

WAIT = 120
METHODS = [name for name in ("fork", "spawn") if name in multiprocessing.get_all_start_methods()]

# Python 3.12 warns of any fork in a process that has threads, which is what users will do.
pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")


def nimber(n):
    return cgt.value(f"*{n}")


@pytest.fixture(scope="module", params=[*METHODS, "dask"])
def run(request):
    """Calls a function in a worker process that was started before the test made its games."""
    if request.param == "dask":
        client = request.getfixturevalue("client")
        yield lambda task, *args: client.submit(task, *args, pure=False).result(WAIT)
    else:
        with multiprocessing.get_context(request.param).Pool(1) as pool:
            yield lambda task, *args: pool.apply_async(task, args).get(WAIT)


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=2,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    with cluster, Client(cluster) as connected:
        yield connected


def comes_back(run, thing, expected):
    back, value, process = run(solved, thing)
    assert process != os.getpid()
    assert back == thing
    assert hash(back) == hash(thing)
    assert value == expected == cgt.value(back)


@pytest.mark.parametrize("text", ["0", "-3/8", "^^*3", "{3||2|1}", "+-{*,^}", "Tiny(2)"])
def test_values(run, text):
    comes_back(run, cgt.value(text), cgt.value(text))


def test_a_deep_value(run):
    deep = cgt.position("partizan-subtraction", "1,2/1,3:4000").value()
    assert deep.birthday() > sys.getrecursionlimit()
    comes_back(run, deep, deep)


def test_positions_and_sums(run):
    board, row = cgt.position("domineering", "3x3"), travelling_dominoes("lrlr")
    comes_back(run, board, cgt.value("+-1"))
    comes_back(run, row, nimber(2))
    comes_back(run, gallery.push("xo"), Fraction(-3, 2))
    comes_back(run, gallery.turning("3:hhhhthth"), nimber(15))
    comes_back(run, board + row + gallery.cutcake((1, 2)), cgt.value("+-1 + *2 + 1"))


@pytest.mark.parametrize("make", [take_at_most, TravellingTake])
def test_games_of_one_name_keep_their_own_rules(run, make):
    games = {most: make(most) for most in (2, 3, 4)}
    for most, game in [*games.items(), *games.items()]:
        position, value, _ = run(solved_at, game, 11)
        assert position == game(11)
        assert value == nimber(11 % (most + 1))
    comes_back(run, games[2](11) + games[4](11), nimber(3))


def test_a_limit_comes_back_and_the_worker_goes_on(run):
    with pytest.raises(cgt.LimitError, match="time"):
        run(out_of_time)
    comes_back(run, cgt.position("nim", "1,2"), nimber(3))


def test_an_exception_of_the_rules_comes_back_with_its_traceback(run):
    with pytest.raises(KeyError, match="no rule for three") as caught:
        run(solved, travelling_fault(5))
    assert "in travelling_fault" in "".join(traceback.format_exception(caught.value))
    comes_back(run, travelling_fault(2), nimber(2))


def test_bad_text_comes_back(run):
    with pytest.raises(ValueError, match="`q` is not a cell"):
        run(cgt.position, "clobber", "xq")


def test_a_sweep_on_a_cluster_sees_a_game_that_is_redefined(client):
    def sweep(game):
        # Dask's default is to know a task by a hash of its arguments, and to keep its result.
        return client.map(solved, [game(heap) for heap in range(24)])

    @cgt.impartial_game
    def invented(heap):
        return range(max(heap - 2, 0), heap)

    first = sweep(invented)
    assert [value for _, value, _ in client.gather(first)] == [nimber(n % 3) for n in range(24)]

    @cgt.impartial_game
    def invented(heap):
        return range(max(heap - 3, 0), heap)

    second = client.gather(sweep(invented))
    assert [value for _, value, _ in second] == [nimber(n % 4) for n in range(24)]
    processes = {process for _, _, process in second}
    assert processes <= set(client.run(os.getpid).values())
    assert os.getpid() not in processes


SCRIPT = """
import multiprocessing
import sys

import cgtkit as cgt


@cgt.impartial_game
def kayles(n):
    for take in (1, 2):
        for i in range(n - take + 1):
            yield cgt.Sum(i, n - take - i)


MOST = 2


@cgt.impartial_game
def limited(heap):
    return range(max(heap - MOST, 0), heap)


class Take(cgt.ImpartialGame):
    def __init__(self, most):
        self.most = most

    def moves(self, heap):
        return range(max(heap - self.most, 0), heap)


def take_at_least(least):
    @cgt.impartial_game
    def take(heap):
        return range(heap - least + 1)

    return take


def solved(position):
    return position, position.value()


def report(solve_all):
    global kayles, MOST
    positions = [kayles(5), Take(2)(11), kayles(1) + Take(3)(11), limited(11)]
    if "cloudpickle" in sys.modules:
        positions += [take_at_least(2)(7), take_at_least(3)(7)]
    results = solve_all(positions)
    assert [position for position, _ in results] == positions
    print(*(value for _, value in results))

    MOST = 4

    @cgt.impartial_game
    def kayles(n):
        return range(n)

    for position in (limited(11), kayles(5)):
        try:
            print(solve_all([position])[0][1])
        except cgt.RulesError as error:
            print("refused" if "differ from those that were pickled" in str(error) else error)


if __name__ == "__main__":
    method, *more = sys.argv[1:]
    if method == "dask":
        from distributed import Client

        with Client(*more) as client:
            report(lambda positions: client.gather(client.map(solved, positions)))
    else:
        if more:
            import cloudpickle
        with multiprocessing.get_context(method).Pool(2) as pool:
            report(lambda positions: pool.map(solved, positions))
"""

BY_VALUE = "*4 *2 *2 *2 *3 *2\n*\n*5\n"


def script_output(folder, *arguments):
    """What SCRIPT prints: some values, and two more after it has changed the rules."""
    script = folder / "mine.py"
    script.write_text(SCRIPT)
    command = [sys.executable, script, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=WAIT, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize("method", METHODS)
def test_a_scripts_games_go_by_name_and_are_never_solved_by_old_rules(method, tmp_path):
    assert script_output(tmp_path, method) == "*4 *2 *2 *2\nrefused\nrefused\n"


@pytest.mark.parametrize("method", METHODS)
def test_with_cloudpickle_a_scripts_games_go_by_value(method, tmp_path):
    assert script_output(tmp_path, method, "cloudpickle") == BY_VALUE


def test_a_scripts_games_go_to_a_cluster(client, tmp_path):
    assert script_output(tmp_path, "dask", client.scheduler.address) == BY_VALUE


@pytest.mark.skipif("fork" not in METHODS, reason="this system cannot fork")
def test_fork_after_solving_on_threads():
    assert solved_on_threads("4x5")[0] == 1
    with multiprocessing.get_context("fork").Pool(1) as pool:
        value, outcome = pool.apply_async(solved_on_threads, ["5x4"]).get(WAIT)
        assert (value, outcome) == (-1, cgt.Outcome.R)
        assert pool.apply_async(solved_on_threads, ["3x6"]).get(WAIT) == solved_on_threads("3x6")


@pytest.mark.skipif("fork" not in METHODS, reason="this system cannot fork")
def test_fork_while_another_thread_is_solving():
    inside, forked, values = threading.Event(), threading.Event(), []

    @cgt.impartial_game
    def waiting(heap):
        if heap == 0:
            inside.set()
            forked.wait(WAIT)
        return range(heap)

    thread = threading.Thread(target=lambda: values.append(waiting(4).value()))
    thread.start()
    try:
        assert inside.wait(WAIT)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert pool.apply_async(solved_on_threads, ["4x5"]).get(WAIT)[0] == 1
    finally:
        forked.set()
        thread.join()
    assert values == [nimber(4)]
