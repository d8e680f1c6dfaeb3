"""Builds web/ into the server's package: `python -m tools.pages`, or with `--watch` at each change.

Deno's wheel fetches what web/package.json lists and runs esbuild, so no Node is needed. A wheel's
build runs this too, where the standard library and Deno are all there is.
"""

import html
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.metadata import files
from pathlib import Path
from string import Template
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
WEB = ROOT / "web"
BUILT = ROOT / "server" / "gustlab_server" / "static"

PAGES = ("home", "missing", "phone", "saved", "screen")
# styles/base.css shows a notice to whatever is older.
BROWSERS = "safari15,ios15,chrome104,firefox91"


class Language(NamedTuple):
    """A page's language, with its part of the catalogue as web/core/text.ts reads it."""

    tag: str
    direction: str
    texts: Mapping[str, str | Mapping[str, str]]


ENGLISH = Language("en", "ltr", {})


def page_html(name: str, language: Language = ENGLISH) -> str:
    def t(text: str) -> str:
        return html.escape(str(language.texts.get(text, text)))

    return Template((WEB / "page.html").read_text("utf-8")).substitute(
        name=name,
        language=language.tag,
        direction=language.direction,
        viewport=", viewport-fit=cover" if name == "phone" else "",
        catalogue=json.dumps(language.texts).replace("<", r"\u003c"),
        no_script=t("Gustlab needs JavaScript."),
        too_old=t(
            "This browser is too old for Gustlab, which needs iOS or Safari 15, Chrome 104 or "
            "Firefox 91. Update it, or use another device."
        ),
    )


def _deno() -> Path:
    """By its wheel's record, as the wheel's own `find_deno_bin` fails in pip's isolated builds."""
    return next(Path(f.locate()) for f in files("deno") or () if f.name in {"deno", "deno.exe"})


def _run_deno(command: str, *arguments: str) -> None:
    # A school's network may sign all traffic with a certificate that only the system knows.
    environment = {"DENO_TLS_CA_STORE": "system,mozilla", "DENO_NO_UPDATE_CHECK": "1", **os.environ}
    line = [str(_deno()), command, "--quiet", "--no-lock", *arguments]
    subprocess.run(line, cwd=WEB, env=environment, check=True)


def _bundle(arguments: Sequence[str]) -> None:
    options = ["--bundle", "--format=esm", f"--target={BROWSERS}", "--log-level=warning"]
    _run_deno("run", "--allow-all", "npm:esbuild", *options, *arguments)


def esbuild(*arguments: str) -> None:
    """Bundle for the oldest browsers. Paths start at web/."""
    _run_deno("install")
    _bundle(arguments)


def build(*options: str) -> None:
    BUILT.mkdir(exist_ok=True)
    for outdated in BUILT.glob("phone-*"):
        outdated.unlink()
    shutil.copy(WEB / "styles" / "logo.svg", BUILT)
    for name in PAGES:
        (BUILT / f"{name}.html").write_text(page_html(name), "utf-8")
    whole = [f"{name}.tsx" for name in PAGES if name != "phone"]
    whole += ["dark=styles/dark.css", "typesetter=lesson/typesetter.ts"]
    # Split along with the other pages, it would come in a piece for each that it shares code with.
    split = ["phone.tsx", "--splitting", "--chunk-names=phone-[hash]"]
    shared = ["--external:/static/*", "--minify", "--sourcemap", "--charset=utf8"]
    shared += [f"--outdir={BUILT}", *options]
    _run_deno("install")
    with ThreadPoolExecutor() as pool:  # side by side, as a watch never ends
        list(pool.map(_bundle, [whole + shared, split + shared]))


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        build(*(["--watch=forever", "--log-level=info"] if "--watch" in sys.argv else []))
