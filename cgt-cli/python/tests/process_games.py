"""Games and tasks for test_processes.py, in a module that other processes can import."""

import os

import cgtkit as cgt


@cgt.game
def travelling_dominoes(row, player):
    for i, domino in enumerate(row):
        if domino == ("l" if player == cgt.LEFT else "r"):
            yield row[:i]
            yield row[i + 1 :]


@cgt.impartial_game
def travelling_fault(heap):
    if heap == 3:
        raise KeyError("no rule for three")
    yield from range(heap)


class TravellingTake(cgt.ImpartialGame):
    """Take up to `most` counters, so that a heap of n is worth *(n mod (most + 1))."""

    def __init__(self, most):
        self.most = most

    def moves(self, heap):
        return range(max(heap - self.most, 0), heap)


def take_at_most(most):
    """The same rules as a closure."""

    @cgt.impartial_game
    def travelling_closure(heap):
        return range(max(heap - most, 0), heap)

    return travelling_closure


def solved(thing):
    """What a worker received, its value, and the worker's process."""
    return thing, cgt.value(thing), os.getpid()


def solved_at(game, state):
    return solved(game(state))


def out_of_time():
    return cgt.position("domineering", "8x8").value(timeout=0.05)


def solved_on_threads(text):
    position = cgt.position("domineering", text)
    return position.value(threads=2), position.outcome(threads=2)
