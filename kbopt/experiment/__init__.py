"""The plain GA over many seeds and settings, and the keyboard problem for any other algorithm."""

DEFAULT_RUNS = 30
