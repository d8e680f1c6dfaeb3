"""One language's texts, and the language of whoever is being served."""

import re
from collections.abc import Mapping
from contextvars import ContextVar
from typing import NamedTuple

PLACEHOLDER = re.compile(r"\{(\w+)(?::([^}]*))?\}")
# These contexts in the catalogue, and those of a page's `tAs`, are no refusal's reason.
LESSON, NAME = "lesson", "name"


class Language(NamedTuple):
    """`texts` are as web/core/text.ts reads them."""

    tag: str
    direction: str
    texts: Mapping[str, str | Mapping[str, str]]
    is_reviewed: bool = True


ENGLISH = Language("en", "ltr", {})
LANGUAGE: ContextVar[Language] = ContextVar("language", default=ENGLISH)


def key_of(text: str, context: str | None) -> str:
    """A refusal is found by its reason alone, since the page is not sent its wording."""
    if context in {LESSON, NAME, "verb", "joint", "key"}:
        return f"{context}:{text}"
    return f"#{context}" if context else text


def say(text: str, /, **values: str) -> str:
    """A text for a file or a page that the server writes. Give it a literal, or a marked text."""
    return PLACEHOLDER.sub(lambda found: values[found[1]], _look_up(text, None))


def of_lesson(text: str) -> str:
    """A teacher's own text stays as it is."""
    return _look_up(text, LESSON)


def of_name(name: str) -> str:
    """A generated name. An animal picks which of the adjective's forms agrees with it."""
    adjective, _, animal = name.partition(" ")
    pattern = LANGUAGE.get().texts.get(key_of(f"{{adjective}} {animal}", NAME))
    if not isinstance(pattern, str):
        return name
    forms = _look_up(adjective, NAME).split("|")
    return PLACEHOLDER.sub(lambda found: forms[min(int(found[2] or 1), len(forms)) - 1], pattern)


def _look_up(text: str, context: str | None) -> str:
    found = LANGUAGE.get().texts.get(key_of(text, context))
    return found if isinstance(found, str) else text
