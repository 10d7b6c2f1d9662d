"""Keyman, on any system: a source, a project, and the package that they compile to."""
