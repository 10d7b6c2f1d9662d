"""Models, their terms and metrics. Here counts and a keyboard become arrays."""

DEFAULT_MODEL = "full"
