"""`cgt.main()`: as a program's whole job, and inside a program that goes on."""

import io
import json
import signal
import subprocess
import sys
import threading
import time

import pytest

import cgtkit as cgt

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and pipes")

SCRIPT = '''\
import itertools, sys
import cgtkit as cgt

@cgt.game
def toppling(row, player):
    for i, domino in enumerate(row):
        if domino == ("l" if player == cgt.LEFT else "r"):
            yield row[:i]
            yield row[i + 1:]

class Take(cgt.ImpartialGame):
    """Take one or two tokens."""

    examples = ("4", "7")

    def moves(self, heap):
        return range(max(heap - 2, 0), heap)

    def family(self, size):
        return range(int(size) + 1)

    def measures(self):
        return {"tokens": lambda heap: heap, "broken": lambda heap: heap // 0}

take = Take()

@cgt.impartial_game
def broken(heap):
    return [heap // 0]

class Mute(cgt.ImpartialGame):
    def moves(self, heap):
        return range(heap)

    def format(self, heap):
        return str(heap // 0)

mute = Mute()

@cgt.impartial_game
def endless(how):
    print("started", file=sys.stderr, flush=True)
    if how == "deaf":
        sum(itertools.repeat(0))
    while True:
        pass

@cgt.impartial_game
def chatty(heap):
    print(heap)
    return range(heap)

'''

OWN_NIM = """\
import cgtkit as cgt

@cgt.impartial_game
def nim(heap):
    return [heap - 1] if heap else []

cgt.main()
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    (tmp_path / "mine.py").write_text(SCRIPT + "cgt.main()\n")
    (tmp_path / "own_nim.py").write_text(OWN_NIM)
    return tmp_path


def python(*words, given=""):
    command = [sys.executable, *words]
    return subprocess.run(
        command, input=given, capture_output=True, text=True, timeout=120, check=False
    )


def output(*words, given=""):
    run = python(*words, given=given)
    assert run.returncode == 0, run.stderr
    return run.stdout


def start(*words):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([sys.executable, *words], text=True, **pipes)


def ending(process):
    """The exit code and what is left on standard error. Standard input stays open meanwhile."""
    with process:
        try:
            return process.wait(timeout=60), process.stderr.read()
        finally:
            process.kill()


def code_of(*words):
    with pytest.raises(SystemExit) as ended:
        cgt.main(words)
    return ended.value.code


def test_the_module_is_the_command():
    assert output("-m", "cgtkit", "eval", 'clobber("xxo")') == "^\n"
    assert output("-m", "cgtkit", "--version") == f"cgt-cli {cgt.__version__}\n"
    assert "Usage: python -m cgtkit solve" in output("-m", "cgtkit", "solve", "--help")


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("solve toppling lrl", "Value          1/2"),
        ("solve take 4 + nim 1", "the second player wins"),
        ("winner toppling lr", "the first player wins"),
        ("explain toppling lrl", "The value is 1/2"),
        ("table take {n} --n 5..5 --json", '"value":"*2"'),
        ("search take --size 7 --where tokens>5 --where g==0 --format csv", "6,"),
        ("check take", "take keeps every law"),
        ("check toppling lrlr", "toppling keeps every law"),
        ("eval take('5')+toppling('ll')", "2*2"),
        ("games", "take 4\n    Take one or two tokens.\n"),
        ("games", "\ntoppling\n"),
        ("games take", "python mine.py solve take 7"),
        ("games toppling", "toppling\n"),
        ("completions bash", "toppling"),
        ("man", "toppling"),
    ],
)
def test_a_command_serves_a_python_game(words, shown):
    assert shown in output("mine.py", *words.split())


def test_a_python_game_is_drawn_played_and_loaded(folder):
    output("mine.py", "draw", "toppling", "lrl", "--out", "row.svg")
    assert "lrl" in (folder / "row.svg").read_text(encoding="utf-8")

    game = json.loads(output("mine.py", "play", "take", "4", "--json", given="3\n0\n0\n"))
    assert game["winner"] == "left"

    report = output("mine.py", "solve", "toppling", "lrlr", "+", "take", "5", "--json")
    assert output("mine.py", "solve", "--load", "-", "--json", given=report) == report


@pytest.mark.parametrize(
    ("words", "code"),
    [("solv", 2), ("", 2), ("solve clobber xq", 2), ("solve --load absent", 1)]
    + [("solve domineering 9x9 --timeout 0.05", 3), ("solve take 1000000000 --timeout 0.05", 3)],
)
def test_the_exit_code_is_the_commands(words, code):
    run = python("mine.py", *words.split())
    assert (run.returncode, "Traceback" in run.stderr) == (code, False)


@pytest.mark.parametrize(
    "words",
    [
        "solve broken 3",
        "winner broken 3",
        "table broken {n} --n 1..5",
        "eval broken('3')",
        "solve mute 3",
        "solve mute 3 --json",
        "search take --size 5 --where broken==0",
    ],
)
def test_an_exception_shows_its_traceback_once_and_no_result(words):
    run = python("mine.py", *words.split())
    assert run.returncode == 1
    assert run.stderr.count("Traceback") == run.stderr.count("heap // 0") == 1, run.stderr
    assert "?" not in run.stdout


def test_new_game_says_that_python_needs_no_crate():
    run = python("-m", "cgtkit", "new-game", "frontier")
    assert run.returncode == 2 and "`@cgtkit.game`" in run.stderr


def test_what_python_has_printed_comes_first(folder):
    (folder / "first.py").write_text("import cgtkit\nprint('first')\ncgtkit.main()\n")
    assert output("first.py", "eval", "1+1") == "first\n2\n"


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("solve nim 3 --json", '"value":"*"'),
        ("--threads 1 solve value -1 + NIM 3 --json", '"value":"-1*"'),
        ("winner nim 2", "the second player wins"),
        ("table nim {n} --n 3..3 --json", '"value":"*"'),
        ("eval nim('3')+my_nim('2')", "*\n"),
        ("eval", "*\n"),
        ("games nim", "my-nim"),
    ],
)
def test_a_built_in_name_means_the_scripts_game(words, shown):
    run = python("own_nim.py", *words.split(), given='nim("3")\n')
    assert shown in run.stdout
    assert run.stderr.count("`my-nim`") == 1


def test_only_the_name_of_a_game_is_replaced(folder):
    (folder / "nim").write_text("1/2\n")
    assert output("own_nim.py", "eval", "--file", "nim") == "1/2\n"
    assert output("own_nim.py", "eval", "nim = 2") == "2\n"


def test_a_game_that_was_called_my_nim_replaces_nothing(folder):
    (folder / "other.py").write_text(OWN_NIM.replace("def nim", "def my_nim"))
    run = python("other.py", "eval", 'nim("3")')
    assert (run.stdout, run.stderr) == ("*3\n", "")


@posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("arguments", ["", "['solve', 'endless', '1', '--full']"])
def test_a_signal_stops_rules_that_never_return(number, arguments, folder):
    (folder / "mine.py").write_text(f"{SCRIPT}cgt.main({arguments})\n")
    process = start("mine.py", "solve", "endless", "1")
    assert process.stderr.readline() == "started\n"
    process.send_signal(number)
    assert ending(process) == (130, "error: interrupted\n")


@posix
def test_a_second_signal_ends_rules_that_notice_none():
    process = start("mine.py", "solve", "endless", "deaf")
    assert process.stderr.readline() == "started\n"
    for _ in range(100):
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        if process.poll() is not None:
            break
    assert ending(process) == (130, "")


@posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("line", ["", 'domineering("9x9")\n'])
@pytest.mark.parametrize("program", ["cgtkit.main()", "cgtkit.main(['eval', '-'])"])
def test_a_signal_stops_compiled_work_and_a_wait_for_input(number, line, program):
    process = start("-c", f"import cgtkit; {program}", "eval")
    print(f"1\n{line}", end="", file=process.stdin, flush=True)
    assert process.stdout.readline() == "1\n"
    time.sleep(0.2)
    process.send_signal(number)
    code, errors = ending(process)
    assert code == 130 and "Traceback" not in errors


@posix
@pytest.mark.parametrize("game", ["nim", "take"])
def test_a_closed_pipe_is_no_error(game):
    process = start("mine.py", "table", game, "{n}", "--n", "1..100000", "--format", "csv")
    assert process.stdout.readline()
    process.stdout.close()
    assert ending(process) == (0, "")


@posix
def test_a_closed_pipe_is_no_error_for_what_the_rules_have_printed():
    process = start("mine.py", "eval")
    process.stdout.close()
    print('chatty("3")', file=process.stdin, flush=True)
    assert ending(process) == (0, "")


AFTERWARDS = """\
import os, signal, time
import cgtkit as cgt

try:
    cgt.main()
except SystemExit as ended:
    assert ended.code == 0
ballast = b"x" * (300 << 20)
cgt.position("domineering", "3x3").value()
try:
    signal.raise_signal(signal.SIGINT)
    time.sleep(5)
except KeyboardInterrupt:
    time.sleep(0.3)
    print("alive", flush=True)
os.kill(os.getpid(), signal.SIGTERM)
"""


@posix
def test_nothing_stays_behind_after_a_programs_own_command():
    run = python("-c", AFTERWARDS, "eval", "1", "--max-memory", "100M", *["--verbose"] * 3)
    assert (run.stdout, run.returncode) == ("1\nalive\n", -signal.SIGTERM)
    assert "finished" in run.stderr.splitlines()[-1]


def test_a_guest_uses_pythons_streams(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("↑ + *\nmaen(1)\n"))
    assert code_of("eval", "--notation", "unicode") == 2
    out, err = capsys.readouterr()
    assert out == "↑∗\n"
    assert err.startswith("error: standard input, line 2")


def test_help_and_mistakes_return(capsys):
    handlers = signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGTERM)
    assert [code_of("--help"), code_of("--version"), code_of("solv")] == [0, 0, 2]
    out, err = capsys.readouterr()
    assert "Usage: cgt-cli" in out and "unrecognized subcommand" in err
    assert handlers == (signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGTERM))


def test_a_guests_limits_end_only_the_command():
    assert code_of("solve", "domineering", "9x9", "--max-memory", "2M") == 3
    assert code_of("solve", "domineering", "9x9", "--timeout", "0.05") == 3
    # The interpreter alone is larger than this.
    assert code_of("solve", "nim", "3", "--max-memory", "8M") == 0


def test_a_command_runs_on_any_thread(capsys):
    codes = []
    thread = threading.Thread(target=lambda: codes.append(code_of("eval", "1+1")))
    thread.start()
    thread.join()
    assert (codes, capsys.readouterr().out) == ([0], "2\n")


def test_a_command_cannot_run_another(capsys):
    @cgt.impartial_game
    def commanding(heap):
        cgt.main(["eval", "1"])

    assert code_of("solve", "commanding", "1") == 1
    assert "another command is running" in capsys.readouterr().err


def test_a_notebook_is_told_to_give_arguments(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "ipykernel", sys)
    monkeypatch.setattr(sys, "argv", ["ipykernel_launcher.py", "-f", "kernel.json"])
    with pytest.raises(SystemExit, match="2"):
        cgt.main()
    assert "a notebook has no command line" in capsys.readouterr().err


@pytest.mark.parametrize("arguments", ["solve nim 3", ["solve", "nim", 3], 3])
def test_the_arguments_are_a_list_of_texts(arguments):
    with pytest.raises(TypeError):
        cgt.main(arguments)


def test_an_argument_that_is_not_text_is_refused():
    assert code_of("eval", "\udcff") == code_of("eval", "\0") == 2
    with pytest.raises(UnicodeError):
        cgt.main(["eval", "\ud800"])
