import subprocess
import sys
from pathlib import Path

import pytest
import typer

from kbopt import examples
from kbopt.cli.example import CONTEXT_SETTINGS
from kbopt.cli.example import example as example_command

TOY = '''"""A toy.

More about it.
"""
from pathlib import Path
from typing import Annotated, Literal

import numpy as np

from kbopt.examples import Option, Outcome

def run(
    rng,
    show,
    file: Annotated[Path | None, Option("Its input.", file="input")] = None,
    netlist: Annotated[Path | None, Option("Its output.", file="output")] = None,
    memory: Annotated[Path | None, Option("Its state.", file="state")] = None,
    brood_size: Annotated[int, Option("A size.", least=2)] = 3,
    rate: Annotated[float, Option("A rate.", least=0, most=1)] = 0.5,
    learn: Annotated[bool, Option("A switch.")] = True,
    kind: Annotated[Literal["a", "b"], Option("A choice.")] = "a",
):
    Path("ran").touch()
    show("Working")
    return Outcome(
        lines=["A\\x1b line."], best=np.arange(2), fitness=np.float64("-inf"), goal="win", goal_met=np.False_,
        draw=lambda figure: figure.subplots().set(title="$_$", yscale="log"),
        fields={"given": [str(file), brood_size, learn, kind], "draw": rng.random()},
        files={netlist: "text"} if netlist else {},
    )
'''


@pytest.fixture
def toy(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("examples")
    (folder / "toy").mkdir()
    (folder / "toy" / "__init__.py").write_text(TOY)
    monkeypatch.setattr(examples, "__path__", [*examples.__path__, str(folder)])


def test_a_new_module_is_listed_and_run(toy, kbopt, example):
    listed = kbopt("example", "--json").json["examples"]
    assert listed["toy"] == "A toy."
    assert "common" not in listed
    assert all(listed.values())
    fields = example("toy", "in.csv", "--brood-size", 5, "--no-learn", "--kind", "b", "--seed", 4, "--json").json
    assert fields["given"] == ["in.csv", 5, False, "b"]
    assert [fields[key] for key in ("seed", "best", "fitness", "goal_met")] == [4, [0, 1], None, False]
    assert kbopt("example", "--seed", 4, "--json", "toy").json["draw"] == fields["draw"]
    assert kbopt("example", "toy", "--json").json["draw"] != fields["draw"]


def test_a_missed_goal_is_said_and_is_no_error(toy, example):
    outcome = example("toy")
    assert (outcome.status, outcome.out) == (0, "A\\x1b line.\nGoal missed: win.\n")


def test_help_after_the_name_is_the_examples_own(toy, capsys):
    app = typer.Typer()
    app.command(context_settings=CONTEXT_SETTINGS)(example_command)
    app(["toy", "--help"], standalone_mode=False)
    shown = capsys.readouterr().out
    assert all(text in shown for text in ("More about it.", "--netlist FILE", "--plot FILE"))
    assert "--scheduler" not in shown


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("sqare", "try square"),
        ("common", "no such example"),
        ("square --netlist x", "--netlist"),
        ("square in.csv", "in.csv"),
        ("toy --scheduler x", "--scheduler"),
        ("toy --brood-size 1", "--brood-size"),
        ("toy --rate nan", "--rate"),
        ("toy --seed -1", "--seed"),
        ("toy --plot x.doc", ".png"),
        ("toy --plot old.png", "--force"),
        ("toy --netlist old.png", "--force"),
        ("toy --memory .", "folder"),
        ("toy old.png --netlist ./old.png --force", "two purposes"),
    ],
)
def test_mistakes_are_refused_before_the_run(toy, example, words, message):
    Path("old.png").write_text("old")
    assert message in example(*words.split()).error
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("old.png", "old")]


def test_files_are_written(toy, example):
    Path("old.svg").write_text("old")
    assert example("toy", "--plot", "old.svg", "--netlist", "new/a.cir", "--force", "--json").json
    assert "<svg" in Path("old.svg").read_text()
    assert "mathdefault" not in Path("old.svg").read_text()
    assert Path("new/a.cir").read_text() == "text"
    assert example("toy", "--memory", "old.svg").status == 0


def test_the_list_imports_nothing_heavy():
    code = "import sys; from kbopt.cli.app import run; run(['example']); print(*sys.modules)"
    words = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.decode().split()
    assert "square" in words
    assert not {"numba", "matplotlib", "distributed", "kbopt.examples.square"} & set(words)
