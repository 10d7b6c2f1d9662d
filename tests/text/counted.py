from kbopt.text.alphabet import PERSIAN
from kbopt.text.counting import count_pieces


def count_text(pieces, alphabet=PERSIAN):
    """The counts of one text and their folds, whether or not a file of it would be refused."""
    return count_pieces(pieces, alphabet).tally.counts()
