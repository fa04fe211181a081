"""Games on a pair of numbers, each a plain function: the text `3,5` is the tuple `(3, 5)`."""

from collections.abc import Iterator

import cgtkit as cgt

Pair = tuple[int, int]

LARGEST = 10_000


def pair(state: Pair, least: int = 0) -> Pair:
    """Returns the state if it is a position, since a function is handed whatever was typed."""
    match state:
        case (int(a), int(b)) if least <= a <= LARGEST and least <= b <= LARGEST:
            return a, b
    raise ValueError(
        f"a position is two whole numbers from {least} to {LARGEST}, like (3, 5), not {state!r:.40}"
    )


@cgt.impartial_game(examples=["3,5", "6,4"])
def wythoff_2(heaps: Pair) -> Iterator[Pair]:
    """Take from one of two heaps, or from both in amounts that differ by at most 1."""
    a, b = pair(heaps)
    yield from ((left, b) for left in range(a))
    yield from ((a, left) for left in range(b))
    for take in range(1, a + 1):
        for other in (take - 1, take, take + 1):
            if 1 <= other <= b:
                yield a - take, b - other


@cgt.impartial_game(examples=["11,2", "13,6"])
def fibonacci_nim(state: Pair) -> Iterator[Pair]:
    """From `n,k`, take a of the n counters, from 1 to 2k, which leaves `n-a,a`."""
    heap, last = pair(state)
    for take in range(1, min(2 * last, heap) + 1):
        yield heap - take, take


@cgt.impartial_game(examples=["12,1", "25,8"])
def mem(state: Pair) -> Iterator[Pair]:
    """From `n,k`, take a of the n counters, at least k and at least 1, which leaves `n-a,a`."""
    heap, last = pair(state)
    for take in range(max(last, 1), heap + 1):
        yield heap - take, take


@cgt.game(examples=["11,8", "22,9"])
def partizan_euclid(state: Pair, player: cgt.Player) -> Iterator[Pair]:
    """From `p,q`, if r = p mod q is not 0, Left moves to `q,r` and Right to `q,q-r`."""
    p, q = pair(state, least=1)
    if rest := p % q:
        yield q, (rest if player == cgt.LEFT else q - rest)


@cgt.game(examples=["2,5", "3,3"])
def cutcake(cake: Pair, player: cgt.Player) -> Iterator[cgt.Sum]:
    """Cut a cake of `r,c` in two: Left between its c columns, and Right between its r rows."""
    rows, columns = pair(cake, least=1)
    if player == cgt.LEFT:
        for cut in range(1, columns // 2 + 1):
            yield cgt.Sum((rows, cut), (rows, columns - cut))
    else:
        for cut in range(1, rows // 2 + 1):
            yield cgt.Sum((cut, columns), (rows - cut, columns))


@cgt.game(examples=["2,4", "3,4"])
def maundy_cake(cake: Pair, player: cgt.Player) -> Iterator[cgt.Sum]:
    """Cut a cake of `r,c` into two or more equal parts: Left divides c, and Right divides r."""
    rows, columns = pair(cake, least=1)
    side = columns if player == cgt.LEFT else rows
    for count in range(2, side + 1):
        if side % count == 0:
            part = (rows, side // count) if player == cgt.LEFT else (side // count, columns)
            yield cgt.Sum(*[part] * count)


def eat(rows: int, columns: int, player: cgt.Player) -> Iterator[cgt.Sum]:
    """The ways for Left to eat a column, or for Right to eat a row."""
    if rows == 0 or columns == 0:
        return
    side = columns if player == cgt.LEFT else rows
    for before in range((side + 1) // 2):
        sizes = [size for size in (before, side - 1 - before) if size > 0]
        yield cgt.Sum(*((rows, size) if player == cgt.LEFT else (size, columns) for size in sizes))


@cgt.game(examples=["2,3", "4,1"])
def eatcake(cake: Pair, player: cgt.Player) -> Iterator[cgt.Sum]:
    """Left eats one of the c columns of `r,c`, and Right one of its r rows, which may split it."""
    rows, columns = pair(cake)
    return eat(rows, columns, player)


@cgt.game(examples=["2,3", "1,5"])
def turn_and_eatcake(cake: Pair, player: cgt.Player) -> Iterator[cgt.Sum]:
    """Turn a cake of `r,c` into `c,r`. Then Left eats a column, or Right eats a row."""
    rows, columns = pair(cake)
    return eat(columns, rows, player)
