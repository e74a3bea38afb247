import pytest


@pytest.fixture
def saved(tmp_path):
    """Write text or bytes to a file of this name."""

    def write(content, name="file.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return tmp_path / name

    return write
