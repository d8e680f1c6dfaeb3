"""What a teacher settles about an assignment, and when two names are the same."""

import hashlib
import re
import time
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from gustlab import SceneError
from gustlab_server.inputs import Input, Moment
from gustlab_server.limits import PUPIL_NAME_LENGTH, PUPILS_PER_ASSIGNMENT

_ACCENTS = re.compile("[\u0300-\u036f]")  # other scripts' marks are vowels, and tell names apart
# Control signs, and those without width but for the joiners, which some scripts need.
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


def tidy_name(text: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return " ".join(_UNSEEN.sub("", spaced).split())


def plain_name(name: str) -> str:
    """Without what a pupil may type otherwise on another device: case, accents and signs."""
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold()))
    kept = (sign if unicodedata.category(sign)[0] in "LMN" else " " for sign in letters)
    return " ".join("".join(kept).split())


def pupil_id(name: str) -> str:
    return hashlib.sha256(plain_name(name).encode()).hexdigest()[:16]


def _as_name(text: str) -> str:
    if not plain_name(name := tidy_name(text)):
        raise SceneError.because("blank_name", "a name needs a letter or a digit")
    return name


def _all_different(names: list[str]) -> list[str]:
    if len(set(map(plain_name, names))) < len(names):
        raise SceneError.because("same_names", "two of the names are the same")
    return names


PupilName = Annotated[
    str, StringConstraints(max_length=PUPIL_NAME_LENGTH), AfterValidator(_as_name)
]
Names = Annotated[
    list[PupilName], Field(max_length=PUPILS_PER_ASSIGNMENT), AfterValidator(_all_different)
]


class Terms(Input):
    names: Names = Field(default=[], description="With none, any name may begin")
    names_shown: bool = Field(default=False, description="To anybody with the link, to pick from")
    closes: Moment | None = None
    own_values: bool = False
    handed_back: bool = Field(default=False, description="Pupils see marks and right answers")

    @property
    def is_open(self) -> bool:
        return not self.handed_back and (self.closes is None or time.time() < self.closes)

    def listed(self, name: str) -> str | None:
        """The name as the list has it. A part of one is no match, or it would give the rest away.

        Failing that, the only one that differs just in its spaces, or in the order of its words.
        """
        for form in (list, "".join, sorted):
            typed = form(plain_name(name).split())
            if found := [one for one in self.names if form(plain_name(one).split()) == typed]:
                return found[0] if len(found) == 1 else None
        return None
