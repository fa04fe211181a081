"""What docs/compatibility.md promises of pickles. A stored one is never written again."""

import pickle
from pathlib import Path

import cgtkit as cgt


def test_the_first_pickles_load():
    assert pickle.loads(Path(__file__).with_name("first.pickle").read_bytes()) == [
        cgt.value("{3||2|1}"),
        cgt.LEFT,
        cgt.Outcome.N,
        cgt.ruleset("nim"),
        cgt.position("clobber", "xxo"),
        cgt.position("nim", "3") + cgt.position("domineering", "2x2"),
    ]
