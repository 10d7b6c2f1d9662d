"""The way from one layout to another, in stages that each change a few keys."""

DEFAULT_STAGE_SIZE = 5
