"""The manual's pages, named from the repository's root."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def code_blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```(?:{language})\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def code_spans(page, start):
    """The code within sentences and tables that begins with this pattern."""
    text = re.sub(r"(?ms)^```.*?^```", "", (ROOT / page).read_text(encoding="utf-8"))
    spans = [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", text)]
    return [span for span in spans if re.match(start, span)]
