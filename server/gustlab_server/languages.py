"""The languages that a server speaks: one gettext file each, its own or from the data folder."""

import asyncio
import gettext
import logging
import re
from collections.abc import Iterable
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po

from gustlab_server.words import ENGLISH, LESSON, NAME, PLACEHOLDER, Language, key_of

log = logging.getLogger(__name__)

BUILT_IN = Path(__file__).resolve().parent / "static" / "locale"  # copied by tools/pages.py
FOLDER = "languages"  # in the data folder
# Poedit puts the name of whoever saves a file in this one's place.
UNREVIEWED = "A language model"

_TAG = re.compile(r"[a-z]{2,3}([-_][a-z0-9]{2,8}){0,2}", re.IGNORECASE)
_FIGURE = re.compile(r"\{[^{}:]+:[1-9]\}")
_FORM = re.compile(r"\{adjective(:[1-9])?\}")
_COUNTS = [*range(200), 10**6]  # among these is one of each plural category for whole numbers


class Languages:
    """A file is read when its language is first asked for, as that takes a fifth of a second."""

    def __init__(self, data: Path) -> None:
        found = [*sorted(BUILT_IN.glob("*.po")), *sorted((data / FOLDER).glob("*.po"))]
        self._files = {_tag(file.stem): file for file in found if _TAG.fullmatch(file.stem)}
        self._read: dict[str, asyncio.Task[Language]] = {}
        for file in found:
            if not _TAG.fullmatch(file.stem):
                log.warning("%s is not named after a language, as it.po or pt_BR.po would be", file)

    @property
    def tags(self) -> list[str]:
        return sorted({ENGLISH.tag, *self._files})

    async def choose(self, wishes: Iterable[str]) -> Language:
        """The first of them that there is, for that country or else for any."""
        tags = self.tags
        for wish in map(_tag, wishes):
            plain = wish.partition("-")[0]
            alike = (tag for tag in tags if tag.partition("-")[0] == plain)
            if (tag := wish if wish in tags else next(alike, None)) is not None:
                return await self._get(tag)
        return ENGLISH

    async def _get(self, tag: str) -> Language:
        if tag not in self._files:
            return ENGLISH
        if tag not in self._read:
            self._read[tag] = asyncio.create_task(asyncio.to_thread(_read, tag, self._files[tag]))
        return await asyncio.shield(self._read[tag])


def _tag(text: str) -> str:
    return text.strip().lower().replace("_", "-")


def _read(tag: str, path: Path) -> Language:
    try:
        catalog, locale = read_catalog(path), Locale.parse(tag, sep="-")
        categories = _plural_categories(catalog, locale)
    except (OSError, ValueError, LookupError, PoFileError, UnknownLocaleError) as error:
        log.warning("%s cannot be read, so its pages are in English: %s", path, error)
        return ENGLISH
    texts: dict[str, str | dict[str, str]] = {}
    for message in catalog:
        if not message.id or not is_translated(message):
            continue
        english, words = forms(message.id)[0], forms(message.string)
        if fault := fault_of(message):
            log.warning("%s: %r stays English, as %s", path, english, fault)
        elif message.pluralizable:
            texts[english] = {name: words[min(n, len(words) - 1)] for name, n in categories.items()}
        else:
            texts[key_of(english, message.context)] = words[0]
    is_reviewed = not catalog.last_translator.startswith(UNREVIEWED)
    return Language(tag, locale.text_direction, texts, is_reviewed)


def read_catalog(path: Path) -> Catalog:
    # Notepad may begin a file with a byte-order mark.
    return read_po(path.read_text("utf-8-sig").splitlines(), abort_invalid=True)


def _plural_categories(catalog: Catalog, locale: Locale) -> dict[str, int]:
    """Gettext numbers the forms, and a browser names them."""
    index = gettext.c2py(catalog.plural_expr)
    return {locale.plural_form(count): index(count) for count in reversed(_COUNTS)}


def forms(text: str | Iterable[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def is_translated(message: Message) -> bool:
    return all(forms(message.string)) and not message.fuzzy


def fault_of(message: Message) -> str | None:
    """What is wrong with a translation's placeholders."""
    for form, words in enumerate(forms(message.string)):
        english = forms(message.id)[-1 if form else 0]
        if message.context == LESSON:
            wanted, found = ({*_FIGURE.findall(text)} for text in (english, words))
            if words.count("$") % 2 != english.count("$") % 2:
                return "a formula's $ has no partner"
        elif message.context == NAME:
            wanted, found = (
                {name for name, _ in PLACEHOLDER.findall(_FORM.sub("{_}", text))}
                for text in (english, words)
            )
        else:
            wanted, found = ({n for n, _ in PLACEHOLDER.findall(text)} for text in (english, words))
            if message.pluralizable:  # "one pupil", and a singular that also serves for 21
                wanted, found = wanted - {"count"}, found - {"count"}
        if wanted != found:
            names = (f"{{{name.strip('{}')}}}" for name in sorted(wanted ^ found))
            return f"only one of the two has {', '.join(names).replace('{_}', '{adjective}')}"
    return None
