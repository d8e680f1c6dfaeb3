"""Builds web/ into the server's package: `python -m tools.pages`, or with `--watch` at each change.

Deno's wheel fetches what web/package.json lists and runs esbuild, so no Node is needed. A wheel's
build runs this too, where the standard library and Deno are all there is.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.metadata import files
from pathlib import Path
from string import Template

ROOT = Path(__file__).resolve().parents[1]
WEB = ROOT / "web"
LOCALE = ROOT / "locale"
BUILT = ROOT / "server" / "gustlab_server" / "static"

PAGES = ("home", "homework", "missing", "phone", "saved", "screen")
# styles/base.css shows a notice to whatever is older.
BROWSERS = "safari15,ios15,chrome104,firefox91"


def page_html(name: str) -> str:
    """The server fills in what depends on the language."""
    viewport = ", viewport-fit=cover" if name == "phone" else ""
    return Template((WEB / "page.html").read_text("utf-8")).safe_substitute(
        name=name, viewport=viewport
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
        outdated.unlink(missing_ok=True)  # another run of the tests may be building too
    shutil.copy(WEB / "styles" / "logo.svg", BUILT)
    shutil.copytree(LOCALE, BUILT / "locale", dirs_exist_ok=True)
    for name in PAGES:
        (BUILT / f"{name}.html").write_text(page_html(name), "utf-8")
    whole = [f"{name}.tsx" for name in PAGES if name != "phone"]
    whole += ["dark=styles/dark.css", "typesetter=core/typesetter.ts"]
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
