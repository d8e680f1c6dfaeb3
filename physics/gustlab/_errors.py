"""The engine's exception tree."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import SequenceMatcher
from types import MappingProxyType
from typing import Self


def printable(text: str) -> str:
    """Spell out what cannot be seen, so that a file's text cannot give orders to a terminal."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)


def nearest(name: str, known: Iterable[str]) -> str:
    """The known name that is most like this one."""
    typed = name[:100].lower()
    return max(known, key=lambda each: SequenceMatcher(None, typed, each.lower()).ratio())


def _path(field: Sequence[str | int]) -> str:
    steps = (f"[{part}]" if isinstance(part, int) else f".{part}" for part in field)
    return "".join(steps).lstrip(".")


class GustlabError(Exception):
    """Base of every error that Gustlab raises on purpose."""

    # What a page needs to word it anew, in another language or beside a field.
    reason = "other"
    values: Mapping[str, str | float] = MappingProxyType({})
    field: tuple[str | int, ...] = ()

    @classmethod
    def because(cls, reason: str, wording: str, /, **values: str | float) -> Self:
        """An error that people can meet in the pages. The catalogue takes the two literals."""
        error = cls(wording.format(**values))
        error.reason, error.values = reason, values
        return error

    def at(self, *field: str | int) -> Self:
        """The same error, as one of a field: `("size", 0)` is `size[0]`."""
        self.field = (*field, *self.field)
        return self.saying(f"{_path(field)}: {self.args[0]}" if field else self.args[0])

    def saying(self, message: str) -> Self:
        self.args = (message,)
        return self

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


def out_of_range(low: float, high: float, unit: str, value: float) -> SceneError:
    error = SceneError.because(
        "out_of_range",
        "expected {low:g} to {high:g} {unit}, got {got:.12g}",
        low=low,
        high=high,
        unit=unit,
        got=value,
    )
    return error.saying(error.args[0].replace(" ,", ","))


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Put this before the message of a `SceneError`."""
    try:
        yield
    except SceneError as error:
        raise error.saying(f"{place}{error}") from None
