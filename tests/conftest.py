"""Real servers for the tests. A test fails if its server printed a traceback."""

import pytest

from tests.support.server import Server
from tools import pages


def pytest_sessionstart(session):
    """So that the tests never see pages older than their sources. It takes about a second."""
    if not hasattr(session.config, "workerinput"):
        pages.build()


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
