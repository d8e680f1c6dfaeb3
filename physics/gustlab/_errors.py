"""The engine's exception tree."""


def printable(text: str) -> str:
    """Spell out what cannot be seen, so that a file's text cannot give orders to a terminal."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)


class GustlabError(Exception):
    """Base of every error that Gustlab raises on purpose."""

    def __str__(self) -> str:
        # Not by way of `super()`, as KeyError would wrap the message in quotes.
        return printable(Exception.__str__(self))


class SceneError(GustlabError, ValueError):
    """A scene or value was refused, and nothing changed. The message names place and cause."""


class UnknownIdError(GustlabError, KeyError):
    """No body, joint or force has this id."""


class SimulationError(GustlabError):
    """A step could not be computed rightly. The world stays as it was before that step."""


class Interrupted(GustlabError):  # noqa: N818 (it is no error, and reads like KeyboardInterrupt)
    """`World.interrupt` broke off a step. The world stays as it was before that step."""
