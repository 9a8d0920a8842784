import pytest

from upstream import Folder, Upstream


@pytest.fixture
def server():
    with Upstream() as upstream:
        yield upstream


@pytest.fixture
def other_server():
    with Upstream() as upstream:
        yield upstream


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "data")


@pytest.fixture
def fetched(server, folder):
    """A folder that was first fetched on day 1, from a server with one source of each kind."""
    folder.configure(**server.stock())
    folder.fetch(1)
    server.requests.clear()
    return folder
