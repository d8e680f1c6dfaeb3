"""`gustlab run`: simulates a scene with no server and writes a CSV."""

import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TextIO

import numpy as np

from gustlab import GustlabError, SceneError, World, lesson_names, warm_up
from gustlab.formula import parse
from gustlab_server import console, presets
from gustlab_server.spreadsheet import Cell, write_csv

_MOST_SECONDS = 1e9
_HEADER = (
    "time (s)",
    "id",
    "x (m)",
    "y (m)",
    "angle (rad)",
    "vx (m/s)",
    "vy (m/s)",
    "angular_velocity (rad/s)",
)


def run_scene(
    source: str,
    seconds: float,
    csv_path: Path | None,
    values: Sequence[str] = (),
    seed: int | None = None,
) -> None:
    """Write a row for each free body after each step. Failures raise `GustlabError`."""
    if not 0 <= seconds <= _MOST_SECONDS:
        raise GustlabError(f"--seconds must be 0 to {_MOST_SECONDS:g}, got {seconds:g}")
    if csv_path == Path("-"):
        csv_path = None
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as problems:
        world = _open(source, csv_path, _parameters(values), seed)
    for problem in problems:
        console.complain(f"Warning: {problem.message}")
    if console.is_watched():
        with console.engine_progress(stderr=True) as report:
            warm_up(report)
    else:
        warm_up()
    try:
        with _output(csv_path) as out:
            steps = round(seconds / world.scale.step)
            write_csv(out, _HEADER, _rows(world, steps, on_terminal=out.isatty()))
    except BrokenPipeError:
        pass  # the reader, such as `head`, has seen enough
    except OSError as error:
        target = csv_path or "standard output"
        raise GustlabError(f"cannot write {target}: {error.strerror}") from None


def _parameters(values: Sequence[str]) -> dict[str, float]:
    parameters: dict[str, float] = {}
    for given in values:
        name, equals, value = (part.strip() for part in given.partition("="))
        try:
            if not equals or name in parameters:
                raise SceneError("expected NAME=VALUE, such as length=1.5, and each name once")
            parameters[name] = parse(value).evaluate({})
        except SceneError as error:
            raise SceneError(f"--set {given[:60]}: {error}") from None
    return parameters


def _open(
    source: str, csv_path: Path | None, parameters: dict[str, float], seed: int | None
) -> World:
    path = Path(source)
    try:
        if source in lesson_names() and not path.is_file():
            return World.from_scene(presets.load(source), parameters=parameters, seed=seed)
        if csv_path and csv_path.exists() and csv_path.samefile(path):
            raise SceneError("the CSV would overwrite this scene")
        return World.load(path, parameters=parameters, seed=seed)
    except FileNotFoundError:
        known = ", ".join(lesson_names())
        raise SceneError(f"{source} is neither a file nor a preset ({known})") from None
    except OSError as error:
        raise SceneError(f"cannot read {source}: {error.strerror}") from None
    except SceneError as error:
        raise SceneError(f"{source}: {error}") from None


def _output(csv_path: Path | None) -> TextIO:
    """UTF-8 with the CSV's own line ends, whatever the platform and the locale."""
    if csv_path:
        return csv_path.open("w", encoding="utf-8", newline="")
    return os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8", newline="")


def _rows(world: World, steps: int, *, on_terminal: bool) -> Iterator[list[Cell]]:
    for _ in range(steps):
        world.step()
        time = world.time
        states = np.column_stack(
            (world.positions, world.angles, world.velocities, world.angular_velocities)
        )
        for key, fixed, state in zip(world.ids, world.fixed, states.tolist(), strict=True):
            if not fixed:
                # A terminal would obey the escape codes in an id.
                shown = repr(key) if on_terminal and not key.isprintable() else key
                yield [time, shown, *state]
