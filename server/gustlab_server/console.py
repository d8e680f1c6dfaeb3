"""What the `gustlab` command prints."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import segno
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

from gustlab_server import network
from gustlab_server.settings import Settings

_PREPARING = "Preparing the physics engine (slow only the first time)"
_PLAIN_REPORTS = 10  # lines of progress, where there is no terminal for a bar


def _console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)


def tell(message: str) -> None:
    _console().print(message)


def complain(message: str) -> None:
    _console(stderr=True).print(message, style="red")


def is_watched() -> bool:
    """Whether standard error is a terminal, and so may show progress."""
    return _console(stderr=True).is_terminal


@contextmanager
def engine_progress(*, stderr: bool = False) -> Iterator[Callable[[int, int], None]]:
    """Give a function to call, from any thread, with the parts done and their total."""
    console = _console(stderr=stderr)
    if console.is_terminal:
        columns = (_PREPARING, BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
        with Progress(*columns, console=console, transient=True) as progress:
            task = progress.add_task("", total=None)
            yield lambda done, total: progress.update(task, completed=done, total=total)
        return

    reported = 0

    def report(done: int, total: int) -> None:
        nonlocal reported
        if (reached := done * _PLAIN_REPORTS // total) > reported:
            reported = reached
            console.print(f"  {done / total:.0%}")

    console.print(_PREPARING)
    yield report


def announce(settings: Settings, port: int, path: str) -> None:
    """Say where the server is, and who can reach it. `path` leads to the room, if one was made."""
    console = _console()
    console.print("\nGustlab is running. Press Ctrl-C to stop.\n", style="bold")
    console.print(f"  Data is kept in:  {'Redis' if settings.store else settings.data.absolute()}")
    if settings.passphrase is not None or settings.public_url is not None:
        rule = "needs the passphrase" if settings.passphrase else "is open to anyone"
        console.print(f"  Starting a class: {rule}")
    console.print(f"  On this computer: {network.local_url(settings.host, port)}{path}")
    addresses = network.reachable_addresses(settings.host)
    shared = [(network.url(address, port) + path, name) for address, name in addresses]
    for link, adapter in shared:
        console.print(f"  On your network:  {link}  ({adapter})")
    if settings.public_url is not None:
        console.print(f"  Public address:   {settings.public_url}{path}")
        _print_qr(console, settings.public_url + path)
    elif shared:
        console.print(
            "\nIt listens on your local network (LAN): anyone there can open these links."
        )
        console.print("To keep it to this computer, start it with --host 127.0.0.1.")
        _print_qr(console, shared[0][0])
    else:
        console.print("\nOnly this computer can connect, so phones cannot join.")
        console.print("If a proxy passes them on, name its address with --public-url.")


def _print_qr(console: Console, link: str) -> None:
    drawing = io.StringIO()
    segno.make_qr(link, error="l").terminal(out=drawing, compact=True, border=2)
    with suppress(UnicodeEncodeError):  # an output without block characters gets no picture
        drawing.getvalue().encode(console.encoding)
        console.print()
        # Fixed colours, as on a light terminal the code would come out inverted.
        for line in drawing.getvalue().splitlines():
            console.print(line, style="bright_white on black")
