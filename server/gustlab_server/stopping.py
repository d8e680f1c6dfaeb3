"""Lets long jobs give up once the process has been asked to end."""

_asked = False  # a plain flag, because a signal handler must take no lock


def begin() -> None:
    global _asked  # noqa: PLW0603 - a process stops once, as a whole
    _asked = True


def has_begun() -> bool:
    return _asked
