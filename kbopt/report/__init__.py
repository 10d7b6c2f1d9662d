"""The PDF report. Python works out every number; the typst template words them and sets the pages."""
