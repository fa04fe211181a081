"""Twenty rulesets in Python, each a short example to copy.

Importing this package registers them. Each of its modules uses only the public API and none of
the others, so a copy of one file works anywhere.
"""

from cgtkit.gallery.boards import knights, ski_jumps
from cgtkit.gallery.graphs import (
    childish_hackenbush,
    fjords,
    partizan_arc_kayles,
    weighted_arc_kayles,
)
from cgtkit.gallery.heaps import all_but, hexadecimal, partizan_splittles
from cgtkit.gallery.pairs import (
    cutcake,
    eatcake,
    fibonacci_nim,
    maundy_cake,
    mem,
    partizan_euclid,
    turn_and_eatcake,
    wythoff_2,
)
from cgtkit.gallery.strips import push, shove, turning

__all__ = [
    "all_but",
    "childish_hackenbush",
    "cutcake",
    "eatcake",
    "fibonacci_nim",
    "fjords",
    "hexadecimal",
    "knights",
    "maundy_cake",
    "mem",
    "partizan_arc_kayles",
    "partizan_euclid",
    "partizan_splittles",
    "push",
    "shove",
    "ski_jumps",
    "turn_and_eatcake",
    "turning",
    "weighted_arc_kayles",
    "wythoff_2",
]
