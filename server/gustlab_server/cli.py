"""The `gustlab` command."""

# ruff: noqa: ARG001 - the options reach the settings together, through `context.params`

import asyncio
import os
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NoReturn, TypeVar

import typer
from pydantic import ValidationError

from gustlab import GustlabError
from gustlab_server import console, network
from gustlab_server.desk import recovery
from gustlab_server.desk.desks import Desks
from gustlab_server.errors import Refusal
from gustlab_server.headless import run_scene
from gustlab_server.listening import DEFAULT_PORT, ListenError, last_port
from gustlab_server.settings import PREFIX, Settings, misspelt_variables
from gustlab_server.store import Store, StoreError, StoreLimits, open_existing
from gustlab_server.version import product_version

T = TypeVar("T")

# Locals in a traceback could show the passphrase or the store's password.
# The rich help shows Python's types beside flags.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def _option(name: str, help_text: str, metavar: str | None = None) -> Any:
    """An option that stands for the setting of the same name, which holds its default."""
    default = Settings.model_fields[name].default
    if type(default) in {int, float, str}:
        help_text += f"  [default: {default}]"
    return typer.Option(
        "--" + name.replace("_", "-"),
        help=help_text,
        metavar=metavar,
        show_default=False,
    )


def _limit(name: str, help_text: str) -> Any:
    return _option(name, help_text, "N")


DataOption = Annotated[
    Path | None, _option("data", "Folder for rooms and scenes; else the user's own.", "DIR")
]
StoreOption = Annotated[
    str | None, _option("store", "redis://... in place of SQLite, for several nodes.", "URL")
]
PublicUrlOption = Annotated[
    str | None, _option("public_url", "Address to put in links and QR codes.", "URL")
]


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    host: Annotated[
        str | None, _option("host", "Address to listen on; 127.0.0.1 keeps others out.", "H")
    ] = None,
    port: Annotated[
        int | None,
        _option("port", f"Else the last start's, or a free one from {DEFAULT_PORT}.", "P"),
    ] = None,
    data: DataOption = None,
    no_browser: Annotated[
        bool | None, _option("no_browser", "Open no browser and make no room.")
    ] = None,
    public_url: PublicUrlOption = None,
    passphrase: Annotated[
        str | None, _option("passphrase", "Needed to start a class room.", "TEXT")
    ] = None,
    trusted_proxies: Annotated[
        str | None, _option("trusted_proxies", "Whose X-Forwarded headers count.", "LIST")
    ] = None,
    store: StoreOption = None,
    node_address: Annotated[
        str | None, _option("node_address", "Where the proxy reaches this node.", "IP:PORT")
    ] = None,
    metrics_host: Annotated[str | None, _option("metrics_host", "Address of metrics.", "H")] = None,
    metrics_port: Annotated[
        int | None, _option("metrics_port", "Serve Prometheus metrics here.", "P")
    ] = None,
    room_days: Annotated[
        float | None, _limit("room_days", "Days an untouched room is kept.")
    ] = None,
    idle_seconds: Annotated[
        float | None, _limit("idle_seconds", "Seconds an empty room stays in memory.")
    ] = None,
    max_bodies: Annotated[int | None, _limit("max_bodies", "Bodies in a room.")] = None,
    max_rooms: Annotated[int | None, _limit("max_rooms", "Rooms in memory.")] = None,
    max_clients: Annotated[int | None, _limit("max_clients", "Connected devices.")] = None,
    max_stored_mb: Annotated[float | None, _limit("max_stored_mb", "Stored data, in MB.")] = None,
    version: Annotated[
        bool | None, typer.Option("--version", help="Show the version and exit.")
    ] = None,
) -> None:
    """Serve Gustlab, a live physics lab for a whole class.

    Each option is also an environment variable: --public-url is GUSTLAB_PUBLIC_URL.
    """
    if version:
        typer.echo(f"Gustlab {product_version()}")
        raise typer.Exit
    given = {name: value for name, value in context.params.items() if value is not None}
    if (command := context.invoked_subcommand) is not None:
        if given:
            _fail(_describe(next(iter(given)), f"is for serving, not for `gustlab {command}`"))
        return
    for found, meant in misspelt_variables(os.environ).items():
        console.complain(f"{found} is not a setting and is ignored. Did you mean {meant}?")
    settings = _settings(**given)

    from gustlab_server.serve import serve  # noqa: PLC0415 - `run` and --help do without FastAPI

    try:
        serve(settings)
    except (ListenError, StoreError) as error:
        _fail(str(error))


@app.command()
def run(
    scene: Annotated[str, typer.Argument(metavar="SCENE", hidden=True)],
    seconds: Annotated[float, typer.Option(help="Simulated time.", metavar="S")],
    csv: Annotated[
        Path | None, typer.Option(help="Write here, not to standard output.", metavar="FILE")
    ] = None,
    values: Annotated[
        list[str] | None,
        typer.Option("--set", help="A parameter's value; may be repeated.", metavar="NAME=VALUE"),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(help="Draw the scene's scatter from this.", metavar="N")
    ] = None,
) -> None:
    """Simulate a scene with no server.

    SCENE is a scene file, or the name of a preset. The CSV has a row for each free body and step.
    """
    try:
        run_scene(scene, seconds, csv, values or [], seed)
    except (GustlabError, Refusal) as error:
        _fail(str(error))


@app.command()
def desks(
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORDS]", hidden=True)] = None,
    data: DataOption = None,
    store: StoreOption = None,
) -> None:
    """List the desks that hold anything.

    With WORDS, list those that have a room or a scene with all of them in its name.
    """
    settings = _settings(data=data, store=store)
    found = _with_desks(settings, lambda _, desks: recovery.survey(desks, words or []))
    console.tell("\n".join(found) or "No desk was found.")


@app.command()
def desk(
    clue: Annotated[str | None, typer.Argument(metavar="[WHICH]", hidden=True)] = None,
    data: DataOption = None,
    store: StoreOption = None,
    public_url: PublicUrlOption = None,
) -> None:
    """Give a teacher their desk back: print a new private link to it.

    WHICH is the desk's id, the code of one of its rooms, or the link to one of its scenes.
    Without it, it is the desk that `gustlab` opens. Earlier links keep working.
    """
    settings = _settings(data=data, store=store, public_url=public_url)
    key, description = _with_desks(settings, partial(recovery.new_key, clue=clue))
    port = settings.port or last_port(settings.data) or DEFAULT_PORT
    address = settings.public_url or network.local_url(settings.host, port)
    console.tell(f"{description}\n\nWhoever opens this link has that desk:\n{address}/#desk={key}")
    if settings.public_url is None:
        console.tell("On another computer, paste it into the box for a room code on the home page.")


def main() -> None:
    app(prog_name="gustlab")


def _settings(**options: Any) -> Settings:
    try:
        return Settings(**{name: value for name, value in options.items() if value is not None})
    except ValidationError as error:
        _fail("\n".join(_describe(str(e["loc"][0]), e["msg"]) for e in error.errors()))


def _with_desks(settings: Settings, work: Callable[[Store, Desks], Awaitable[T]]) -> T:
    async def in_store() -> T:
        limits = StoreLimits.of(settings)
        async with open_existing(
            settings.store_url, data_dir=settings.data, limits=limits
        ) as store:
            return await work(store, Desks(store, None, store.limits))

    try:
        return asyncio.run(in_store())
    except (Refusal, StoreError) as error:
        _fail(str(error))


def _describe(setting: str, problem: str) -> str:
    flag, variable = setting.replace("_", "-"), setting.upper()
    return f"--{flag} ({PREFIX}{variable}): {problem.removeprefix('Value error, ')}"


def _fail(message: str) -> NoReturn:
    console.complain(message)
    raise typer.Exit(1)
