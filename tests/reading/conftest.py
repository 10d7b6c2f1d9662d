from tests.text.conftest import sample, write

__all__ = ["sample", "write"]
