"""macOS: a keyboard layout, bare or in a bundle."""
