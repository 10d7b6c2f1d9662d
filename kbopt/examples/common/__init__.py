"""What several examples share. No example of its own."""
