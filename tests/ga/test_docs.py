import re
from pathlib import Path

BLOCKS = re.findall(r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs" / "ga.md").read_text("utf-8"), re.S)


def test_the_code_in_the_manual_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "manual"}
    start, *rest = BLOCKS
    assert len([line for line in start.splitlines() if line]) <= 15
    exec(start, names)

    most_by_room = [0] * (names["room"] + 1)
    for weight, value in zip(names["weights"], names["values"], strict=True):
        for room in range(names["room"], weight - 1, -1):
            most_by_room[room] = max(most_by_room[room], most_by_room[room - weight] + value)
    assert -names["best"].cost == most_by_room[-1]

    for block in rest:
        exec(block, names)
    assert names["resumed"].epoch == 11
    assert names["formula"].cost < 1e-9
