"""Runs the examples of README.md and docs/python*.md.

Each page has a process, an empty folder and one namespace, as if its blocks were typed in order.

- A `pycon` block is a doctest, in which `...` stands for any text. A `python` block is run.
- A `python` block that tests `__name__ == "__main__"`, or whose first line is a comment such as
  `# mine.py`, is a program, which must stand alone. It is saved under that name, and imported into
  the namespace. Unless a `console` block names the file, it is then run as a script, with `--help`
  if it calls `cgt.main()`. That is how an example can start processes.
- The `$` lines of a `console` block run under `sh`, and are compared as a doctest is. One that
  fails must show its `error`. Those of the README are left to the tests of the command line.
- Other blocks, such as `sh` and `text`, are not run.
"""

import doctest
import importlib
import os
import re
import shlex
import subprocess
import sys
import types
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/python*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_doctest(text, namespace, page, line):
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), line)
    assert test.examples, f"{page}:{line}: a pycon block has no >>>"
    test.globs = namespace  # The parser would take a copy.
    result = doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False)
    assert not result.failed, f"{page}:{line} is out of date"


def run_commands(text):
    python = shlex.quote(sys.executable)
    programs = f'python() {{ {python} "$@"; }}\nalias cgt-cli="python -m cgtkit"\nexec 2>&1\n'
    for command, shown in COMMAND.findall(text):
        run = subprocess.run(["sh", "-c", programs + command], stdout=subprocess.PIPE, text=True)
        fault = f"$ {command}\n{shown}--- but exits with {run.returncode} after:\n{run.stdout}"
        assert doctest.OutputChecker().check_output(shown, run.stdout, FLAGS), fault
        assert run.returncode == 0 or re.search("^error", shown, re.MULTILINE), fault


def run_program(text, file, namespace, commands):
    file.write_text(text, encoding="utf-8")
    importlib.invalidate_caches()
    sys.modules.pop(file.stem, None)
    names = vars(importlib.import_module(file.stem))
    namespace.update({name: names[name] for name in names if not name.startswith("__")})
    if file.name not in commands:
        arguments = ["--help"] if "cgt.main()" in text else []
        subprocess.run([sys.executable, file, *arguments], check=True)


def run_page(page):
    source = page.read_text(encoding="utf-8")
    blocks = list(BLOCK.finditer(source))
    commands = "".join(block[2] for block in blocks if block[1] == "console")
    # As at a prompt, `__main__` has no file that a new process could import.
    sys.modules["__main__"] = types.ModuleType("__main__")
    namespace = vars(sys.modules["__main__"])
    sys.path[0] = os.getcwd()
    for block in blocks:
        kind, text = block.groups()
        line = source.count("\n", 0, block.start(2))
        named = re.match(r"# (\w+\.py)\b", text)
        if kind == "pycon":
            run_doctest(text, namespace, page, line)
        elif kind == "python" and (named or '__name__ == "__main__"' in text):
            file = Path(named[1] if named else f"line_{line}.py")
            run_program(text, file, namespace, commands)
        elif kind == "python":
            exec(compile("\n" * line + text, page, "exec"), namespace)
        elif kind == "console" and page.name != "README.md":
            run_commands(text)


def check(page, folder):
    return subprocess.run(
        [sys.executable, __file__, page],
        cwd=folder,
        env={**os.environ, "MPLBACKEND": "agg", "PYTHONUTF8": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=600,
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_is_up_to_date(page, tmp_path):
    run = check(page, tmp_path)
    assert run.returncode == 0, run.stdout


SAMPLE = """\
```pycon
>>> two = 2
```
```python
four = two + 2
```
```python
import multiprocessing

def square(n):
    return n * n

if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(square, [3]) == [9]
```
```python
# mine.py
print("my own")
```
```pycon
>>> square(four)
16
```
```console
$ python mine.py
my own
```
"""


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("16", "15"), ("two + 2", "three"), ("[9]", "[8]"), ("\nmy own", "\nyour own")],
)
def test_a_fault_in_any_kind_of_block_is_found(right, wrong, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(SAMPLE.replace(right, wrong))
    assert check(page, tmp_path).returncode != 0


def test_the_blocks_of_a_page_share_their_names(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(SAMPLE)
    run = check(page, tmp_path)
    assert run.returncode == 0, run.stdout


if __name__ == "__main__":
    run_page(Path(sys.argv[1]))
