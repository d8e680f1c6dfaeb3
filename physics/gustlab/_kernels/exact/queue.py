"""The events of a step, earliest first: a binary heap."""

from gustlab._kernels.lang.access import append
from gustlab._kernels.lang.jit import kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.scratch.exact import Event


@kernel
def schedule(queue: Table[Event], time: float, subject: int, stamp: int) -> None:
    hole = append(queue)
    while hole > 0 and queue[(hole - 1) >> 1].time > time:
        queue[hole] = queue[(hole - 1) >> 1]
        hole = (hole - 1) >> 1
    queue[hole].time, queue[hole].subject, queue[hole].stamp = time, subject, stamp


@kernel
def take_earliest(queue: Table[Event]) -> tuple[float, int, int]:
    earliest = queue[0].time, queue[0].subject, queue[0].stamp
    last, hole = queue.count - 1, 0
    while 2 * hole + 1 < last:
        child = 2 * hole + 1
        if child + 1 < last and queue[child + 1].time < queue[child].time:
            child += 1
        if queue[last].time <= queue[child].time:
            break
        queue[hole] = queue[child]
        hole = child
    queue[hole] = queue[last]
    queue.count = last
    return earliest
