"""Prometheus metrics. They have a port of their own, so that a proxy never makes them public."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from prometheus_client import REGISTRY, Counter, Histogram, start_http_server
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

STEP_SECONDS = Histogram(
    "gustlab_step_seconds",
    "Time taken by one step of one room. Real time allows 1/60 s for all rooms together.",
    buckets=(0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008, 0.016, 0.033, 0.1, 0.5),
)
DROPPED_FRAMES = Counter(
    "gustlab_dropped_frames", "Frames replaced by a newer one before a slow client took them."
)


class RoomLoad(NamedTuple):
    """One room in memory: its sockets, and simulated time as a share of what was asked for."""

    clients: int
    real_time_share: float


class _Census(Collector):
    """Counts rooms when asked. No label names one, because a code lets anyone in."""

    def __init__(self, census: Callable[[], list[RoomLoad]]) -> None:
        self._census = census

    def collect(self) -> Iterator[GaugeMetricFamily]:
        rooms = self._census()
        yield GaugeMetricFamily("gustlab_rooms", "Rooms in memory.", len(rooms))
        yield GaugeMetricFamily(
            "gustlab_clients", "Connected screens and phones.", sum(room.clients for room in rooms)
        )
        yield GaugeMetricFamily(
            "gustlab_real_time_share",
            "The share of real time that the slowest room achieves; 1 when all keep up.",
            min((room.real_time_share for room in rooms), default=1.0),
        )


@contextmanager
def serving(host: str, port: int | None, census: Callable[[], list[RoomLoad]]) -> Iterator[None]:
    """Serve the metrics, unless `port` is None. `census` is called from another thread."""
    with ExitStack() as stack:
        if port is not None:
            collector = _Census(census)
            REGISTRY.register(collector)
            stack.callback(REGISTRY.unregister, collector)
            server, _thread = start_http_server(port, host)
            stack.callback(server.server_close)
            stack.callback(server.shutdown)
        yield
