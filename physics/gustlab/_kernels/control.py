"""How a step ends early. Nothing that lasts has changed by then, so the world stays as it was."""

from gustlab._kernels.lang.jit import kernel
from gustlab._kernels.lang.layout import Struct
from gustlab._kernels.lang.signals import check_signals

_ITEMS_A_CHECK = 1 << 17  # some milliseconds: a check for Ctrl-C may have to wait for the GIL


class BrokenOffError(Exception):
    """Another thread set `Control.interrupted`."""


class TooFastError(Exception):
    """The motion needs more substeps, or meets more bodies, than one step may hold."""


class MisfitError(Exception):
    """The same, for joints that cannot all be met. No scale would help."""


class CrushedError(Exception):
    """The same, for bodies that a mover presses against what cannot give way."""


class TooLargeError(Exception):
    """The joints tie so many bodies to each other that their matrix would not fit."""


class SpentError(Exception):
    """A flow would take all of its body's mass."""


class Control(Struct):
    interrupted: bool
    main_thread: bool  # the only one on which Python handles signals
    items: int


@kernel
def give_up(misfit: bool) -> None:
    if misfit:
        raise MisfitError
    raise TooFastError


@kernel
def poll(control: Control, items: int) -> None:
    """Every long loop calls this, with the number of bodies, rows or pairs that it has handled."""
    if control.interrupted:
        raise BrokenOffError
    control.items += items
    if control.items > _ITEMS_A_CHECK:
        control.items = 0
        if control.main_thread:
            check_signals()
