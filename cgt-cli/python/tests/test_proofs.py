import json
import os
import random
import subprocess
import sys
import textwrap

import pytest

import cgtkit as cgt


def toppling_moves(row, player):
    for i, domino in enumerate(row):
        if domino == ("l" if player == cgt.LEFT else "r"):
            yield row[:i]
            yield row[i + 1 :]


@pytest.fixture
def toppling():
    return cgt.game(toppling_moves)


def test_a_proof_of_a_mixed_sum_verifies(tmp_path, toppling):
    path = tmp_path / "sum.proof"
    total = cgt.position("clobber", "3x5") + toppling("lrlrl") + cgt.value("{1|-1}")
    outcome = total.outcome(proof=path)
    assert outcome == total.value().outcome()
    proof = cgt.Proof(path)
    assert (proof.position, proof.claimed_outcome) == (total, outcome)
    verified = proof.verify()
    assert verified and verified.failure is None and verified.steps > 1
    assert repr(verified).startswith("Proved: clobber")


def test_a_proof_for_one_player(tmp_path):
    board, path = cgt.position("domineering", "5x5"), tmp_path / "5x5.proof"
    assert board.winner(cgt.LEFT, proof=str(path)) == cgt.RIGHT
    proof = cgt.Proof(path)
    assert (proof.claimed_winner(cgt.LEFT), proof.claimed_winner(cgt.RIGHT)) == (cgt.RIGHT, None)
    assert proof.claimed_outcome is None and proof.verify()


def test_a_wrong_proof_is_false_and_a_cut_one_raises(tmp_path):
    path = tmp_path / "3x4.proof"
    cgt.position("clobber", "3x4").winner(cgt.LEFT, proof=path)
    whole = path.read_bytes()
    path.write_bytes(whole.replace(b'"wins":false', b'"wins":true'))
    verified = cgt.Proof(path).verify()
    assert not verified and "step 1" in verified.failure
    path.write_bytes(whole[:-9])
    with pytest.raises(ValueError, match="cut short"):
        cgt.Proof(path)
    with pytest.raises(OSError, match="missing.proof"):
        cgt.Proof(tmp_path / "missing.proof")


def test_the_engine_wins_every_match(tmp_path, toppling):
    choose = random.Random(1).choice
    for start in [cgt.position("clobber", "4x4"), toppling("lrlrlrrllrlrlrlr") + cgt.value("^")]:
        start.outcome(proof=tmp_path / "p")
        proof = cgt.Proof(tmp_path / "p")
        for first in [cgt.LEFT, cgt.RIGHT] * 3:
            match = proof.play(first=first)
            while match.winner is None:
                move = choose(match.position.moves(match.person))
                reply = match.play(move)
                assert reply in move.after.moves(match.person.opponent)
                assert reply.after == match.position
            assert match.winner == proof.claimed_winner(first) != match.person


def test_a_match_takes_names_and_refuses_what_is_no_move(tmp_path):
    board = cgt.position("clobber", "3x4")
    board.outcome(proof=tmp_path / "p")
    match = cgt.Proof(tmp_path / "p").play()
    with pytest.raises(ValueError, match="no such move"):
        match.play("z9-z8")
    stale = board.moves(cgt.LEFT)[0]
    match.play(stale.name)
    with pytest.raises(ValueError, match="another position"):
        match.play(stale)
    match.undo()
    assert match.position == board
    with pytest.raises(ValueError, match="you can play as Left with Left first"):
        cgt.Proof(tmp_path / "p").play(cgt.LEFT, cgt.RIGHT)


def test_moves_from_a_set_verify_in_another_process(tmp_path):
    (tmp_path / "sets.py").write_text(
        textwrap.dedent("""
        import cgtkit as cgt

        @cgt.game
        def clobbered(row, player):
            own, other = "xo" if player == cgt.LEFT else "ox"
            moves = [(own + other, "." + own), (other + own, own + ".")]
            return {
                row[:i] + after + row[i + 2:]
                for before, after in moves for i in range(len(row)) if row[i:i + 2] == before
            }

        cgt.main()
        """)
    )

    def run(seed, *arguments):
        command = [sys.executable, "sets.py", *arguments, "--json"]
        environment = {**os.environ, "PYTHONHASHSEED": seed}
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, check=True
        )
        return json.loads(done.stdout)

    question = ["winner", "clobbered", "xo" * 7, "--without", "values", "--checkpoint", "c"]
    outcome = run("1", *question, "--proof", "p")["outcome"]
    verified = run("2", "verify", "p")
    assert verified["valid"] and verified["outcome"] == outcome and verified["steps"] > 100
    assert run("3", *question)["outcome"] == outcome


def test_shards_merge_into_the_answer(tmp_path):
    board = cgt.position("clobber", "3x6")
    files = [tmp_path / f"{i}.ckpt" for i in (1, 2, 3)]
    for i, path in enumerate(files, 1):
        assert board.winning_move(cgt.LEFT, shard=(i, 3), checkpoint=path) is None
    assert cgt.merge_checkpoints(files, tmp_path / "all.ckpt") > 3
    assert board.winner(cgt.LEFT, checkpoint=tmp_path / "all.ckpt") == cgt.RIGHT
    with pytest.raises(FileExistsError):
        cgt.merge_checkpoints(files, tmp_path / "all.ckpt")
    with pytest.raises(ValueError, match="needs a `checkpoint`"):
        board.winning_move(cgt.LEFT, shard="1/3")
    with files[0].open("a") as damaged:
        damaged.write("not a line\n")
    with pytest.warns(UserWarning, match="1 damaged"):
        board.winner(cgt.LEFT, checkpoint=files[0])


def test_a_checkpoint_of_edited_rules_is_refused(tmp_path):
    def define(most):
        @cgt.game
        def take_some(heap, player):
            yield from (
                heap - take for take in (1, most if player == cgt.LEFT else 3) if take <= heap
            )

        return take_some

    path = tmp_path / "heap.ckpt"
    outcome = define(2)(40).outcome(checkpoint=path)
    assert define(2)(40).outcome(checkpoint=path) == outcome
    with pytest.raises(ValueError, match="other rules"):
        define(4)(40).outcome(checkpoint=path)


def test_a_state_without_text_is_refused_before_the_search(tmp_path):
    @cgt.impartial_game
    def shrink(heap):
        yield from (range(size) for size in range(len(heap)))

    for keyword in ("proof", "checkpoint"):
        with pytest.raises(ValueError, match="does not read back"):
            shrink(range(3)).outcome(**{keyword: tmp_path / "file"})
    assert not (tmp_path / "file").exists()
