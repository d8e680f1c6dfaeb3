"""The engine's exception tree."""


class GustlabError(Exception):
    """Base of every error that Gustlab raises on purpose."""


class SceneError(GustlabError, ValueError):
    """A scene or value was refused, and nothing changed. The message names place and cause."""


class UnknownIdError(GustlabError, KeyError):
    """No body or joint has this id."""

    def __str__(self) -> str:
        # KeyError would wrap the message in quotes.
        return str(self.args[0])


class SimulationError(GustlabError):
    """A step gave a state that is not finite. The world stays as it was before that step."""
