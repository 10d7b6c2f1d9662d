"""Keys, keyboards, layouts and their files."""
