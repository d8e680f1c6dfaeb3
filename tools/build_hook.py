"""Has hatch build the pages before it makes a wheel, editable or not."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PagesHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, _version: str, _build_data: dict[str, Any]) -> None:
        runpy.run_path(str(Path(self.root, "tools", "pages.py")))["build"]()
