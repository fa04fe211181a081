"""The notebook of the docs, and long work, in a real Jupyter kernel."""

from pathlib import Path

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel
from nbclient import NotebookClient

NOTEBOOK = Path(__file__).resolve().parents[3] / "docs" / "recruit.ipynb"
SECONDS = 300


@pytest.fixture(autouse=True)
def _no_settings_of_the_user(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MPLBACKEND", raising=False)
    for name in ("IPYTHONDIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(name, str(tmp_path))


def test_the_notebook_is_stored_without_outputs_and_shows_its_pictures():
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    nbformat.validate(notebook)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs or cell.execution_count for cell in cells)

    NotebookClient(notebook, timeout=SECONDS).execute()
    outputs = [output for cell in cells for output in cell.outputs]
    assert not any("Warning" in output.get("text", "") for output in outputs)
    shown = [set(output.data) - {"text/plain"} for output in outputs if "data" in output]
    assert set().union(*shown) == {"image/svg+xml", "text/latex", "text/html", "image/png"}


@pytest.fixture
def kernel():
    manager, client = start_new_kernel(startup_timeout=SECONDS)
    yield manager, client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


START = """
import cgtkit as cgt

@cgt.impartial_game
def switches(lit):
    return (lit & ~(1 << place) for place in range(60) if lit >> place & 1)
"""


@pytest.mark.parametrize(
    "cell",
    [
        "cgt.position('domineering', '9x9').value()",
        "cgt.position('clobber', '8x8').outcome()",
        "cgt.position('domineering', '9x9').draw()",
        "switches(2**60 - 1).explain()",
    ],
)
def test_a_long_cell_shows_progress_and_can_be_interrupted(kernel, cell):
    manager, client = kernel

    def run(code, on_output=lambda message: None):
        # Otherwise the kernel passes over the cells that follow an error closely.
        options = {"stop_on_error": False, "output_hook": on_output, "timeout": SECONDS}
        return client.execute_interactive(code, **options)["content"]

    lines = []

    def interrupt_at_the_first_line_of_progress(message):
        if message["msg_type"] == "display_data":
            lines.append(message["content"]["data"]["text/plain"])
            if len(lines) == 1:
                manager.interrupt_kernel()

    assert run(START)["status"] == "ok"
    assert run(cell, interrupt_at_the_first_line_of_progress)["ename"] == "KeyboardInterrupt"
    assert " s: " in lines[0]
    after = "assert str((cgt.position('domineering', '2x2') + switches(7)).value()) == '+-(1*)'"
    assert run(after)["status"] == "ok"
