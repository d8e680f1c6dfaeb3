"""The events of a step, earliest first: a binary heap."""

from gustlab._kernels.lang.access import append
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.scratch.precise import Event


@inline
def _is_after(event: Event, time: float, body: int) -> bool:
    """Ties go by body, so that their order does not depend on what else is in the heap."""
    return (event.time > time) | ((event.time == time) & (event.body > body))


@kernel
def schedule(queue: Table[Event], time: float, body: int, cause: int, stamp: int) -> None:
    hole = append(queue)
    while hole > 0 and _is_after(queue[(hole - 1) >> 1], time, body):
        queue[hole] = queue[(hole - 1) >> 1]
        hole = (hole - 1) >> 1
    event = queue[hole]
    event.time, event.body, event.cause, event.stamp = time, body, cause, stamp


@kernel
def take_earliest(queue: Table[Event]) -> tuple[float, int, int, int]:
    earliest = queue[0].time, queue[0].body, queue[0].cause, queue[0].stamp
    last, hole = queue.count - 1, 0
    while 2 * hole + 1 < last:
        child = 2 * hole + 1
        if child + 1 < last:
            child += _is_after(queue[child], queue[child + 1].time, queue[child + 1].body)
        if not _is_after(queue[last], queue[child].time, queue[child].body):
            break
        queue[hole] = queue[child]
        hole = child
    queue[hole] = queue[last]
    queue.count = last
    return earliest
