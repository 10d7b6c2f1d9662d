"""`optimize` against every real layout that a user's words allow, each scored by `compare`.

python -m tests.optimizer.cross_check 500
"""

import itertools
import random
import sys
from dataclasses import replace
from functools import cache

from kbopt import InputError, compare, load_corpus, load_layout, load_model, optimize
from kbopt.keyboard.geometry import Keyboard, load_keyboard
from kbopt.keyboard.keycaps import Keycap
from kbopt.keyboard.layout import Level, Place

SPARE_KEYS = {"staggered": [], "ortholinear": [], "iso": ["LSGT"], "split": ["LSGT", "MUHE", "HENK"]}
LETTER_KEYS = [f"A{row}{column:02}" for row in "DCB" for column in range(1, 11)]
LOADS = ["left_hand", "right_hand", "home_row", "bottom_row", "thumbs", "left_index", "right_little"]
corpus_named = cache(load_corpus)


def case(seed):
    """A board with five movable keys, a layout that it can type, and a user's limits."""
    rng = random.Random(seed)
    name = rng.choice([*SPARE_KEYS, "iso", "split"])
    spare = rng.sample(SPARE_KEYS[name], rng.randint(bool(SPARE_KEYS[name]), len(SPARE_KEYS[name])))
    movable = (*spare, *rng.sample(LETTER_KEYS, 5 - len(spare)))
    fields = load_keyboard(name).model_dump()
    fields["keys"] = load_keyboard().model_dump()["keys"] | fields["keys"]  # The split board gains a number row.
    model = load_model(rng.choice(["full", "full", "classic"]))
    # The keycaps are those of the starting layout, so the model's own need not fit.
    symbols = model.symbols.model_copy(update={"keycaps": (), "fixed": model.symbols.listed})
    model = model.model_copy(update={"keyboard": Keyboard(**fields | {"movable": movable}), "symbols": symbols})
    start = load_layout(rng.choice(["standard", "windows-legacy", "bita"]))
    chars = [start.get(key) for key in movable if start.get(key)]
    count = rng.choice([0, 0, 1, 2])
    options = {
        "from_layout": start,
        "max_moves": rng.choice([None, 0, 1, 1, 2, 2, 3, 4]),
        "pins": dict(zip(rng.sample(movable, count), rng.sample(chars, count), strict=True)),
    }
    corpus = corpus_named(rng.choice(["news", "talk", "poetry"]))
    loads = compare(start, corpus=corpus, model=model).layouts[start.name].metrics
    options["max_loads"] = {
        part: max(0.0, loads[part] + rng.uniform(-0.02, 0.02)) for part in rng.sample(LOADS, rng.choice([0, 0, 1, 2]))
    }
    return corpus, model, options


def layouts(model, from_layout, max_moves, pins):
    keys = model.keyboard.movable
    keycaps = model.keycaps_of(from_layout)
    for order in set(itertools.permutations(keycaps)):
        moves = sum(old != new and old != Keycap("") for old, new in zip(keycaps, order, strict=True))
        placed = dict(zip(keys, order, strict=True))
        if (max_moves is None or moves <= max_moves) and all(placed[key].plain == char for key, char in pins.items()):
            chars = dict(from_layout.chars)
            for key, keycap in zip(keys, keycaps, strict=True):
                chars |= dict.fromkeys(keycap.on(key), "")
            arriving = {place: char for key, keycap in placed.items() for place, char in keycap.on(key).items()}
            # A symbol that is on no keycap does not give way.
            if not any(chars.get(place) in model.counted and is_needed(chars, place) for place in arriving):
                yield replace(from_layout, name="one", chars=chars | arriving)


def is_needed(chars, place):
    others = (other for other, char in chars.items() if char == chars[place] and other != place)
    return not any(other.level is Level.PLAIN or other == Place("SPCE", Level.SHIFT) for other in others)


def check(seed):
    """Whether there was a layout to find."""
    corpus, model, options = case(seed)
    allowed = layouts(model, options["from_layout"], options["max_moves"], options["pins"])
    scored = list(compare(*allowed, corpus=corpus, model=model).layouts.values())[1:]
    limits = options["max_loads"].items()
    ratios = [each.ratio for each in scored if all(each.metrics[part] <= most + 1e-12 for part, most in limits)]
    try:
        result = optimize(replace(corpus, folds=()), model, blend=0, generations=1, **options)
    except InputError as error:
        assert not ratios, f"seed {seed}: {error}"
        return False
    assert result.proven_optimal and abs(result.ratio - min(ratios)) < 1e-9, f"seed {seed}"
    assert options["max_moves"] is None or len(result.moves) <= options["max_moves"], f"seed {seed}"
    return True


if __name__ == "__main__":
    found = [check(seed) for seed in range(int(sys.argv[1]))]
    print(f"{len(found)} cases agree; {found.count(False)} of them have no layout, and are refused.")
