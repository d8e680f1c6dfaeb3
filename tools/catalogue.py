"""Gathers every text into locale/gustlab.pot: `python -m tools.catalogue`.

With `--check` it writes nothing, and fails if that file is out of date or a page has a text that
does not go through `t` or `tn`. Biome finds such texts between tags.
"""

import io
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from tools.pages import ROOT, WEB

TEMPLATE = ROOT / "locale" / "gustlab.pot"
LESSONS = ROOT / "physics" / "gustlab" / "lessons"
_LESSON_TEXTS = {
    "title",
    "summary",
    "question",
    "text",
    "things_to_try",
    "surprise",
    "choices",
    "label",
}

# The calls that mark a text, and which of their arguments it is.
# A refusal's reason is its text's context, and what a page finds it by.
_KEYWORDS: dict[str, Any] = {
    "t": None,
    "Quantity": (1,),
    "because": ((1, "c"), 2),
    "Refusal": ((2, "c"), 3),
}
_OPTIONS = {"parse_template_string": True}
_STRING = r'"(?:[^"\\\n]|\\.)*"'
_COMMENT_OR_MARKED = re.compile(
    rf"/\*.*?\*/|(?<!:)//[^\n]*|\bt\(\s*{_STRING}|\btn\(\s*{_STRING},\s*{_STRING}", re.DOTALL
)
# A capital that starts a word, or two words in a row.
_PROSE = re.compile(r"^\W*[A-Z][a-z]+\b|\b[a-z]{2,} [a-z]{2,}\b")
_NAMES_IN_CODE = {
    *("Backspace", "Delete", "Enter", "Escape", "Meta", "Tab"),  # keys
    *("Hz", "Kg", "Km", "Nm", "Ns", "Pa"),  # units
    *("Files", "Gustlab", "not all", "px px"),
}
# A header, a cookie, a list of selectors, and markup.
_CODE = re.compile(r"^(Gustlab|Content)-|^Path=|[\[<]")


def scripts(root: Path = WEB) -> list[Path]:
    found = root.rglob("*.ts*")
    return sorted(f for f in found if not {"node_modules", "generated"} & {*f.parts})


def gather() -> Catalog:
    catalog = Catalog(header_comment="# Written by tools/catalogue.py.", fuzzy=False)
    packages = [file for folder in ("physics", "server") for file in (ROOT / folder).rglob("*.py")]
    programs = [ROOT / "tools" / "pages.py", *sorted(packages)]
    for method, files in (("javascript", scripts()), ("python", programs)):
        for file in files:
            place = file.relative_to(ROOT).as_posix()
            keywords = _KEYWORDS if method == "python" else {"t": None, "tn": (1, 2)}
            for _, text, _, context in extract_from_file(method, file, keywords, options=_OPTIONS):
                if text != "{cause}":  # which is a marked text itself
                    catalog.add(text, locations=[(place, 0)], context=context)
    for file in sorted(LESSONS.glob("*.json")):
        for text in _lesson_texts(json.loads(file.read_bytes())):
            catalog.add(text, locations=[(file.relative_to(ROOT).as_posix(), 0)])
    return catalog


def _lesson_texts(value: object, field: str = "") -> Iterator[str]:
    """Those with a word in them. A page looks each up by its English."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _lesson_texts(inner, name)
    elif isinstance(value, list):
        for inner in value:
            yield from _lesson_texts(inner, field)
    elif isinstance(value, str) and field in _LESSON_TEXTS and re.search("[a-z]{3}", value):
        yield value


def template() -> str:
    written = io.BytesIO()
    write_po(written, gather(), width=100, omit_header=True, include_lineno=False)
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
    return f"# Written by tools/catalogue.py.\n{header}{written.getvalue().decode().rstrip()}\n"


def stray_texts(root: Path = WEB) -> Iterator[str]:
    """The place of each string that reads like words, but is neither marked nor CSS classes."""
    sheets = (file for file in WEB.rglob("*.css") if "node_modules" not in file.parts)
    classes = {*re.findall(r"\.([a-z][\w-]*)", "".join(file.read_text("utf-8") for file in sheets))}
    for file in scripts(root):
        source = _COMMENT_OR_MARKED.sub("", file.read_text("utf-8"))
        for string in re.findall(f"{_STRING}|`[^`]*`", source):
            text = re.sub(r"\$\{[^}]*\}+", "", string[1:-1])
            innocent = text in _NAMES_IN_CODE or _CODE.search(text) or {*text.split()} <= classes
            if _PROSE.search(text) and not innocent:
                yield f"{file.relative_to(root)}: {string}"


if __name__ == "__main__":
    if "--check" not in sys.argv:
        TEMPLATE.write_text(template(), "utf-8")
    elif stray := list(stray_texts()):
        sys.exit("\n  ".join(["These texts do not go through t() or tn():", *stray]))
    elif TEMPLATE.read_text("utf-8") != template():
        sys.exit("locale/gustlab.pot is out of date. `make catalogue` writes it anew.")
