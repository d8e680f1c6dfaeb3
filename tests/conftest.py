"""Real servers for the tests. A test fails if its server printed a traceback."""

import gc

import pytest

from gustlab_server.__main__ import COLLECTION_THRESHOLD
from tests.support.server import Server
from tools import pages


def pytest_sessionstart(session):
    """Builds the pages, so that the tests never see any older than their sources.

    The engine's tests need none, and may run beside others whose servers are serving them.
    """
    gc.set_threshold(COLLECTION_THRESHOLD)
    engine_only = all(path.startswith("tests/physics") for path in session.config.args)
    if not engine_only and not hasattr(session.config, "workerinput"):
        pages.build()


def pytest_collection_finish():
    gc.freeze()  # or each full collection searches all that the tests have imported


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for all tests that need nothing special. Each makes rooms of its own."""
    shared = Server(tmp_path_factory.mktemp("data"))
    try:
        yield shared.start()
    finally:
        shared.close()


@pytest.fixture(autouse=True)
def _tidy_shared_server(request):
    if "server" not in request.fixturenames:
        yield
        return
    shared = request.getfixturevalue("server")
    before = len(shared.output())
    yield
    shared.close_clients()
    printed = shared.output()[before:]
    assert "Traceback" not in printed, printed


@pytest.fixture
def start_server(tmp_path_factory):
    """Starts servers of the test's own, with further options of `gustlab` and of `Server`."""
    started = []

    def start(*args, data=None, wait=True, faults=False, **options):
        own = Server(data or tmp_path_factory.mktemp("data"), *args, **options)
        started.append((own, faults))
        return own.start(wait=wait)

    yield start
    printed = "".join(own.output() for own, faults in started if not faults)
    for own, _ in started:
        own.close()
    assert "Traceback" not in printed, printed
