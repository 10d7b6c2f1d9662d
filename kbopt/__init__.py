"""kbopt finds the Persian keyboard layout that types a text with the least effort, and proves it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kbopt.errors import InputError as InputError
from kbopt.version import __version__ as __version__

if TYPE_CHECKING:
    from kbopt.cost.comparison import compare as compare
    from kbopt.cost.layouts import load_layout as load_layout
    from kbopt.cost.model import load_model as load_model
    from kbopt.experiment.experiment_file import load_experiment as load_experiment
    from kbopt.experiment.problem import load_problem as load_problem
    from kbopt.experiment.running import run_experiment as run_experiment
    from kbopt.keyboard.layout_file import save_layout as save_layout
    from kbopt.optimizer.result_folder import load_result as load_result
    from kbopt.optimizer.result_folder import save_result as save_result
    from kbopt.optimizer.run import optimize as optimize
    from kbopt.plan.folder import load_plan as load_plan
    from kbopt.plan.folder import save_plan as save_plan
    from kbopt.plan.run import find_plan as find_plan
    from kbopt.report.pdf import write_report as write_report
    from kbopt.text.corpus import load_corpus as load_corpus
    from kbopt.text.corpus import save_corpus as save_corpus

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

if not TYPE_CHECKING:  # A type checker takes the names from the imports above.
    __all__ = ["InputError", "__version__", *_MODULES]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'kbopt' has no attribute {name!r}")
    return getattr(import_module(f"kbopt.{_MODULES[name]}"), name)
