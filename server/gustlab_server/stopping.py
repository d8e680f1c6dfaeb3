"""Lets long jobs give up once the process has been asked to end."""

from gustlab_server.errors import Refusal

_asked = False  # a plain flag, because a signal handler must take no lock


def begin() -> None:
    global _asked  # noqa: PLW0603 - a process stops once, as a whole
    _asked = True


def has_begun() -> bool:
    return _asked


def check() -> None:
    """Call it between the parts of a long job, where a refusal leaves a state that can be saved."""
    if has_begun():
        raise Refusal("unavailable", "stopping", "Gustlab is stopping.")
