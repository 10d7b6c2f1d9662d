"""Windows: drivers with their installer, and the source that Microsoft's own tool builds from."""
