"""Gathers every text into locale/gustlab.pot: `python -m tools.catalogue`.

It brings each language's file in step too. With `--check` it writes nothing, and fails if the
template is out of date, a translation is missing or has a wrong placeholder, or a page has a text
that does not go through `t` or `tn`. Biome finds such texts between tags.
"""

import io
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from gustlab_server.languages import fault_of, forms, is_translated, read_catalog
from gustlab_server.room.names import ADJECTIVES, ANIMALS
from gustlab_server.room.teams import teams_of
from gustlab_server.words import LESSON, NAME
from tools.pages import LOCALE, ROOT, WEB

TEMPLATE = LOCALE / "gustlab.pot"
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

_ALSO_TEXTS = {("lesson", "formula"), ("teams", "name")}
_FIGURE = re.compile(r"\{[^{}:]+:[1-9]\}")
_MATHS, _IN_MATHS = re.compile(r"\$[^$]*\$"), re.compile(r"\\(?:text|mathrm)\{([^{}]*)")
_UNITS = {"cm", "Hz", "kg", "km", "kN", "mm", "ms", "rad"}
_NAME_HELP = "Give its forms with | between them if it changes, as in Mutiger|Mutige|Mutiges."
_ANIMAL_HELP = "A pupil's made-up name. {adjective:2} takes the adjective's second form."

# The calls that mark a text, and which of their arguments it is.
# A refusal's reason is its text's context, and what a page finds it by.
_KEYWORDS: dict[str, Any] = {
    "t": None,
    "say": None,
    "Quantity": (1,),
    "because": ((1, "c"), 2),
    "Refusal": ((2, "c"), 3),
}
_IN_PAGES: dict[str, Any] = {"t": None, "tn": (1, 2), "tAs": ((1, "c"), 2)}
_OPTIONS = {"parse_template_string": True}
_STRING = r'"(?:[^"\\\n]|\\.)*"'
_COMMENT_OR_MARKED = re.compile(
    rf"/\*.*?\*/|(?<!:)//[^\n]*|\bt\(\s*{_STRING}|\bt(?:n|As)\(\s*{_STRING},\s*{_STRING}", re.DOTALL
)
# A capital that starts a word, or two words in a row.
_PROSE = re.compile(r"^\W*[A-Z][a-z]+\b|\b[a-z]{2,} [a-z]{2,}\b")
_NAMES_IN_CODE = {
    *("Backspace", "Delete", "Enter", "Escape", "Meta", "Tab"),  # keys
    *("Hz", "Kg", "Km", "Nm", "Ns", "Pa"),  # units
    *("Files", "Gustlab", "not all", "px px"),
}
# A header, a cookie, a list of selectors, and markup.
_CODE = re.compile(r"^(Gustlab|Content|Accept)-|^Path=|[\[<]")


def scripts(root: Path = WEB) -> list[Path]:
    found = root.rglob("*.ts*")
    return sorted(f for f in found if not {"node_modules", "generated"} & {*f.parts})


def gather() -> Catalog:
    catalog = Catalog(header_comment="# Written by tools/catalogue.py.", fuzzy=False)
    packages = [file for folder in ("physics", "server") for file in (ROOT / folder).rglob("*.py")]
    for method, files in (("javascript", scripts()), ("python", sorted(packages))):
        for file in files:
            place = file.relative_to(ROOT).as_posix()
            keywords = _KEYWORDS if method == "python" else _IN_PAGES
            for _, text, _, context in extract_from_file(method, file, keywords, options=_OPTIONS):
                if text != "{cause}":  # which is a marked text itself
                    catalog.add(text, locations=[(place, 0)], context=context)
    for file in sorted(LESSONS.glob("*.json")):
        scene = json.loads(file.read_bytes())
        for text in (*_lesson_texts(scene), *_part_names(scene)):
            catalog.add(text, locations=[(file.relative_to(ROOT).as_posix(), 0)], context=LESSON)
    for team in teams_of(None):
        catalog.add(team.name, context=LESSON, auto_comments=["A team's name"])
    for adjective in ADJECTIVES:
        catalog.add(adjective, context=NAME, auto_comments=[_NAME_HELP])
    for animal in ANIMALS:
        catalog.add(f"{{adjective}} {animal}", context=NAME, auto_comments=[_ANIMAL_HELP])
    for message in catalog:
        message.flags.clear()  # the guesses at a format would have Poedit refuse {adjective:2}
    return catalog


def _lesson_texts(value: object, path: tuple[str, ...] = ("",)) -> Iterator[str]:
    """Those with a word, a decimal point or a sine in them. A page looks each up by its English."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _lesson_texts(inner, (*path, name))
    elif isinstance(value, list):
        for inner in value:
            yield from _lesson_texts(inner, path)
    elif isinstance(value, str) and (path[-1] in _LESSON_TEXTS or path[-2:] in _ALSO_TEXTS):
        plain = _FIGURE.sub("", value)
        prose = _MATHS.sub(lambda maths: " ".join(_IN_MATHS.findall(maths[0])), plain)
        if {*re.findall("[A-Za-z]{2,}", prose)} - _UNITS or re.search(r"\d\.\d|\\sin", plain):
            yield value


def _part_names(scene: dict[str, Any]) -> Iterator[str]:
    """What a page calls the parts that have no label: `left-ramp` is "Left ramp"."""
    for kind in ("bodies", "joints", "gates"):
        for part in scene.get(kind, ()):
            stem = re.sub(r"^(\w+)-\d+$", r"\1", part.get("id", ""))
            is_named = part.get("label") or stem in {part.get("shape"), part.get("type")}
            if len(stem) > 1 and not is_named:
                yield stem.replace("-", " ").capitalize()


def template(texts: Catalog) -> str:
    written = io.BytesIO()
    write_po(written, texts, width=100, omit_header=True, include_lineno=False)
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
    return f"# Written by tools/catalogue.py.\n{header}{written.getvalue().decode().rstrip()}\n"


def update(file: Path, texts: Catalog) -> None:
    """Give a language's file an empty entry for each new text, and drop those that are gone."""
    catalog = read_catalog(file)
    catalog.update(texts, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalog:
        message.flags &= {"fuzzy"}
    with file.open("wb") as out:
        write_po(out, catalog, width=100, no_location=True, ignore_obsolete=True)


def translation_faults(file: Path, texts: Catalog) -> Iterator[str]:
    catalog = read_catalog(file)
    for text in (text for text in texts if text.id):
        found, english = catalog.get(text.id, text.context), forms(text.id)[0]
        if found is None or not is_translated(found) or forms(found.id) != forms(text.id):
            yield f"{file.name} lacks {english!r}"
        elif fault := fault_of(found):
            yield f"{file.name} has {english!r} wrong: {fault}"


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


def shared_reasons(texts: Catalog) -> list[str]:
    """A page finds a refusal's words by its reason alone, so no two may have the same."""
    raised = (one for one in texts if any(file.endswith(".py") for file, _ in one.locations))
    counts = Counter(one.context for one in raised if one.context)
    return [reason for reason, count in counts.items() if count > 1]


def main() -> None:
    texts, languages = gather(), sorted(LOCALE.glob("*.po"))
    if "--check" not in sys.argv:
        TEMPLATE.write_text(template(texts), "utf-8")
        for file in languages:
            update(file, texts)
    elif stray := list(stray_texts()):
        sys.exit("\n  ".join(["These texts do not go through t() or tn():", *stray]))
    elif shared := shared_reasons(texts):
        sys.exit(f"Each of these reasons has several wordings: {', '.join(shared)}")
    elif TEMPLATE.read_text("utf-8") != template(texts):
        sys.exit("locale/gustlab.pot is out of date. `make catalogue` writes it anew.")
    elif faults := [fault for file in languages for fault in translation_faults(file, texts)]:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
