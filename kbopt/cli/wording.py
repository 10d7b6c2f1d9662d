"""The words that the terminal's tables share."""

from kbopt.cli.terminal import out
from kbopt.cost.model import Model

_PHONE_WORDS = {
    "left_hand": "left thumb",
    "right_hand": "right thumb",
    "home_row": "middle row",
    "space_row": "fourth row",
    "same_hand_bigrams": "pairs on one thumb",
}


def words_for(name: str, model: Model) -> str:
    """For a metric or a term."""
    return (model.touch and _PHONE_WORDS.get(name)) or name.replace("_", " ")


def print_advice(model: Model) -> None:
    if model.touch:
        out.print("\nThese figures are an expert's peak, by a model: nobody was timed.")
    elif model.name == "classic":
        out.print("\nFor daily typing use --model full: classic ignores the half-space, punctuation and row jumps.")
