"""`optimize` with other keyboards, languages and limits, and with rewards, within the default time limit.

python benchmarks/other_problems.py ../shared
"""

import tempfile
from pathlib import Path
from typing import Any

from model_files import as_pair_table, with_weights
from speed_common import heading, parser, proved, row, timed

from kbopt import compare, load_model, optimize
from kbopt.search.proof import warm_up

STANDARDS = {"arabic": "ara", "dari": "af", "english": "us", "kurdish": "ir(ku_ara)", "pashto": "af(ps)", "urdu": "pk"}


def problems(shared: Path, folder: Path) -> dict[str, dict[str, Any]]:
    """The arguments of `optimize` for each. The model is `full` and the text `general`, unless they say otherwise."""
    (standard,) = compare().layouts.values()
    found: dict[str, dict[str, Any]] = {
        "Both little fingers at the standard's load": {
            "max_loads": {finger: standard.metrics[finger] for finger in ("left_little", "right_little")}
        }
    }
    found |= {f"`--keyboard {name}`": {"model": load_model("full", name)} for name in ("iso", "split")}
    for text, layout in STANDARDS.items():
        corpus = shared / "languages" / f"{text}.txt"
        found[f"{text}.txt, `xkb:{layout}`"] = {"corpus": corpus, "standard": f"xkb:{layout}"}
    rewards = {"inward_roll": -0.3, "outward_roll": -0.1, "alternation": -0.2}
    thumbs = {"one_finger": 0.0, "two_thumbs": 1.0}
    return found | {
        "`full` as a pair table": {"model": as_pair_table(folder / "table.toml")},
        "`redirect = 1`": {"model": with_weights(folder / "redirect.toml", redirect=1.0)},
        "`inward_roll = -0.3`": {"model": with_weights(folder / "roll.toml", inward_roll=-0.3)},
        "Three rewards and `redirect = 1`": {"model": with_weights(folder / "mixed.toml", redirect=1.0, **rewards)},
        "A noisy pair table of both signs": {"model": as_pair_table(folder / "noisy.toml", noise=0.15, offset=-1.5)},
        "`phone`, `two_thumbs` alone": {"model": with_weights(folder / "thumbs.toml", model="phone", **thumbs)},
    }


def main() -> None:
    given = parser(__doc__, only=True).parse_args()
    heading("Problem", "Proved", "Nodes", "CPU, s")
    warm_up()
    with tempfile.TemporaryDirectory() as scratch:
        for name, arguments in problems(given.shared, Path(scratch)).items():
            if any(word in name for word in given.only):
                result, _, cpu = timed(optimize, **{"model": "full"} | arguments)
                row(name, proved(result), f"{result.nodes:,}", f"{cpu:.1f}")


if __name__ == "__main__":
    main()
