from kbopt.cost.trigrams import TRIGRAM_CLASSES
from tests.support import edited, write_pair_table


def with_trigrams_and_a_table(folder):
    """A model file that has every term, with weights of both signs."""
    write_pair_table(folder)
    weights = "\n".join(map("{} = {}".format, TRIGRAM_CLASSES, [-0.5, -1.0, 2.0, 3.0, 9.0, 0.7]))
    changes = ("# redirect = 1.0", weights), ("# table = 1.0", "table = 2.0"), ("# pair_table", "pair_table")
    return edited("model", "full", folder, *changes)
