"""Measure Gustlab: its answers, and the speed of its engine, server and page."""

import argparse
import os
import platform
from importlib import import_module
from importlib.metadata import version

from benchmarks.options import Options
from gustlab import warm_up

# Imported on demand, so that one part runs without the packages that another needs.
ENGINE_PARTS = ("accuracy", "speed", "scaling", "small", "attraction", "scripts")
PARTS = (*ENGINE_PARTS, "server", "page")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (default: all)"
    )
    parser.add_argument("--quick", action="store_true", help="a single run of each measurement")
    parser.add_argument(
        "--only", default="", metavar="TEXT", help="just the rows or loads whose name contains this"
    )
    arguments = parser.parse_args()
    if unknown := [part for part in arguments.parts if part not in PARTS]:
        parser.error(f"expected any of {', '.join(PARTS)}; got {', '.join(unknown)}")

    machine = f"{platform.machine()}, {os.cpu_count()} cores"
    packages = ", ".join(f"{name} {version(name)}" for name in ("numba", "pyb2d3", "pymunk"))
    print(f"{machine}, Python {platform.python_version()}, {packages}")
    warm_up()
    for part in arguments.parts or (ENGINE_PARTS if arguments.only else PARTS):
        module = import_module(f"benchmarks.{part}")
        if part != "page":
            module.main(Options(arguments.quick, arguments.only))
        else:
            module.main(quick=arguments.quick)


if __name__ == "__main__":
    main()
