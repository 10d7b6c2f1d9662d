"""The main job: constraints, the GA, search then proof, the result and its files."""
