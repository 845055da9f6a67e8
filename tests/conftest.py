"""One real server for each test process. A test that harms a server starts its own."""

import os
import sys
from collections import defaultdict

import pytest

from service.app.runtime.gc_settings import tune_gc
from tests.support import processes
from tests.support.client import Client

# Many container images set this. The tests start hundreds of processes, and each would then spend
# longer compiling than running.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

_QUICK_FOLDERS = ("api", "docs", "log", "unit")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Keeps the cores busy when files run side by side. Each folder's files are spread evenly, so
    that tests which wait run beside tests which compute, and the quick ones fill the end.
    """
    folders = defaultdict(dict)
    for item in items:
        folder = item.nodeid.removeprefix("tests/").partition("/")[0]
        folders[folder].setdefault(item.path)
    places = {
        path: (folder in _QUICK_FOLDERS, number / len(paths), path)
        for folder, paths in folders.items()
        for number, path in enumerate(paths)
    }
    items.sort(key=lambda item: places[item.path])


def pytest_collection_finish():
    tune_gc()


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with processes.RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="session")
def server(redis_server):
    with processes.serve("--redis-url", redis_server.url) as running:
        yield running


@pytest.fixture(scope="session")
def second_node(redis_server, server):
    """Another API process on the same Redis, with caches of its own."""
    with processes.api(redis_server.url) as running:
        yield running


@pytest.fixture(scope="session")
def chromium():
    """Defined once for all folders, since a process can start Playwright only once."""
    from tests.browser.chromium import launched  # noqa: PLC0415 (test-oldest has no Playwright)

    with launched() as browser:
        yield browser


@pytest.fixture
def nobody(server):
    return Client(server.url)


@pytest.fixture
def north(nobody):
    return nobody.player("North")


@pytest.fixture
def east(nobody):
    return nobody.player("East")


@pytest.fixture
def south(nobody):
    return nobody.player("South")
