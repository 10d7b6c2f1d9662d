"""What timing.js looks things up in."""

from collections.abc import Iterable, Sequence

from kbopt.cost.timing import LANDINGS, MOVES, OTHER_GUESSES, SIGMAS, Guess, load_fits
from kbopt.keyboard.geometry import Keyboard
from kbopt.page.board_lookups import Lookups


def timing_lookups(keyboards: Iterable[Keyboard], keys: Sequence[str]) -> Lookups:
    """The first fit under the first guess gives the estimate."""
    fits = load_fits()
    return {
        "meanMs": fits.mean_ms,
        "sigmas": SIGMAS,
        "fits": [fit.model_dump() for fit in fits.fits.values()],
        "guesses": [guess._asdict() for guess in (Guess(), *OTHER_GUESSES)],
        "boards": {keyboard.name: _amounts(keyboard, keys) for keyboard in dict.fromkeys(keyboards)},
    }


def _amounts(keyboard: Keyboard, names: Sequence[str]) -> Lookups:
    """A key that the board lacks is never pressed."""
    keys = [keyboard.keys.get(name) for name in names]
    return {
        "moves": {
            name: [[float(amount(a, b)) or 0 if a and b else 0 for b in keys] for a in keys]
            for name, amount in MOVES.items()
        },
        "landings": {name: [float(amount(key)) if key else 0 for key in keys] for name, amount in LANDINGS.items()},
        "isSpace": [key is not None and key.hand == "neither" for key in keys],
    }
