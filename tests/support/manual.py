"""The manual's pages, named from the repository's root."""

import re
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# From `git archive d660bb6`: the first release's manual, and its ready lessons.
RELEASE_1 = zipfile.Path(Path(__file__).with_name("release-1.zip"))
MANUALS = pytest.mark.parametrize("manual", [ROOT, RELEASE_1], ids=["today", "release-1"])


def code_blocks(page, language, manual=ROOT):
    text = (manual / page).read_text(encoding="utf-8")
    return re.findall(rf"^```(?:{language})\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def code_spans(page, start, manual=ROOT):
    """The code within sentences and tables that begins with this pattern."""
    text = re.sub(r"(?ms)^```.*?^```", "", (manual / page).read_text(encoding="utf-8"))
    spans = [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", text)]
    return [span for span in spans if re.match(start, span)]
