"""The way from one layout to another, in stages that each change a few keys.

`run` has the one function to call. `together` finds the stages and their last layout, and `route` leads to a given one.
"""

DEFAULT_STAGE_SIZE = 5
DEFAULT_MAX_MOVES = 15
LEAST_GAIN = 0.005
"""Of ratio. A last stage that gains less is not worth learning."""
