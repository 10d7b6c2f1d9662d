"""kbopt finds the Persian keyboard layout that types a text with the least effort, and proves it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kbopt.errors import InputError
from kbopt.version import __version__

if TYPE_CHECKING:
    from kbopt.cost.comparison import compare
    from kbopt.cost.layouts import load_layout
    from kbopt.cost.model import load_model
    from kbopt.experiment.experiment_file import load_experiment
    from kbopt.experiment.problem import load_problem
    from kbopt.experiment.running import run_experiment
    from kbopt.keyboard.layout_file import save_layout
    from kbopt.optimizer.result_folder import load_result, save_result
    from kbopt.optimizer.run import optimize
    from kbopt.plan.folder import load_plan, save_plan
    from kbopt.plan.run import find_plan
    from kbopt.report.pdf import write_report
    from kbopt.text.corpus import load_corpus, save_corpus

# Imported on first use, so that `kbopt --help` and `kbopt.ga` do not wait for numba.
_MODULES = {
    "compare": "cost.comparison",
    "find_plan": "plan.run",
    "load_corpus": "text.corpus",
    "load_experiment": "experiment.experiment_file",
    "load_layout": "cost.layouts",
    "load_model": "cost.model",
    "load_plan": "plan.folder",
    "load_problem": "experiment.problem",
    "load_result": "optimizer.result_folder",
    "optimize": "optimizer.run",
    "run_experiment": "experiment.running",
    "save_corpus": "text.corpus",
    "save_layout": "keyboard.layout_file",
    "save_plan": "plan.folder",
    "save_result": "optimizer.result_folder",
    "write_report": "report.pdf",
}

__all__ = [
    "InputError",
    "__version__",
    "compare",
    "find_plan",
    "load_corpus",
    "load_experiment",
    "load_layout",
    "load_model",
    "load_plan",
    "load_problem",
    "load_result",
    "optimize",
    "run_experiment",
    "save_corpus",
    "save_layout",
    "save_plan",
    "save_result",
    "write_report",
]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'kbopt' has no attribute {name!r}")
    return getattr(import_module(f"kbopt.{_MODULES[name]}"), name)
