"""Bytes to the text that a person typed: folders, archives, encodings and file formats. Nothing is counted here."""
