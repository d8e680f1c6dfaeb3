"""The life of the server process, from the listening socket to the last checkpoint."""

import asyncio
import gc
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from concurrent.futures import Future
from contextlib import AsyncExitStack, suppress

from gustlab import warm_up
from gustlab_server import console, listening, metrics, network, presets, stopping
from gustlab_server.api.app import create_app
from gustlab_server.api.failures import EXPECTED
from gustlab_server.api.services import Services
from gustlab_server.live import heap
from gustlab_server.room.codes import new_secret
from gustlab_server.room.state import ClassState
from gustlab_server.settings import Settings
from gustlab_server.store import Storage, StoreError, StoreLimits, open_storage
from gustlab_server.transport import Server

# After each system call the event loop waits this long, in seconds, for a thread that runs Python.
# The default of 5 ms would make a round of frames take a second.
THREAD_SWITCH_INTERVAL = 0.0002
WARM_UP_THREAD = "warm-up"
FILES_PER_PROCESS = 65_536  # macOS allows 256 by default, which is one large class


def serve(settings: Settings) -> None:
    """Serve until a signal. Raises `ListenError`, or `StoreError` if it cannot begin or save."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    sys.setswitchinterval(THREAD_SWITCH_INTERVAL)
    heap.set_up()
    _allow_many_sockets()
    last_port = listening.last_port(settings.data)
    with listening.listen(settings.host, settings.port, last_port) as listener:
        asyncio.run(_run(settings, listener))
    if any(thread.name == WARM_UP_THREAD for thread in threading.enumerate()):
        # All is saved. Python's own exit would take seconds, or crash, under a running compiler.
        sys.stdout.flush()
        os._exit(0)


async def _run(settings: Settings, listener: socket.socket) -> None:
    port: int = listener.getsockname()[1]
    async with AsyncExitStack() as stack:
        storage = await _open_storage(settings, port)
        services = Services(settings, storage, port)
        stack.push_async_callback(_save_all, services)
        _serve_metrics(stack, services)
        _keep_port(settings, port)

        server = Server(create_app(services), services.intake, listener)
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            number = getattr(signal, name, None)
            # Under nohup, a closed terminal must still be ignored.
            if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):
                signal.signal(number, lambda *_: _stop(server))
        async with asyncio.TaskGroup() as tasks:
            chores = [
                tasks.create_task(_get_ready(services)),
                tasks.create_task(services.registry.run()),
                tasks.create_task(services.copies.watch()),
                tasks.create_task(services.keeper.watch()),
                tasks.create_task(services.desks.watch()),
            ]
            await server.serve()
            for chore in chores:
                chore.cancel()


async def _save_all(services: Services) -> None:
    rooms = services.registry.rooms
    if unsaved := [lease for lease in await services.storage.close() if lease.code in rooms]:
        # A title is somebody's text, so `repr` keeps its escape codes from the terminal.
        lost = [f"  {lease.code} {rooms[lease.code].room.title!r}" for lease in unsaved]
        causes = dict.fromkeys(filter(None, (lease.trouble for lease in unsaved)))
        heading = "Gustlab has stopped, and the latest changes to these rooms are lost:"
        raise StoreError("\n".join([heading, *lost, *causes]))


def _stop(server: Server) -> None:
    server.should_exit = True
    stopping.begin()


async def _open_storage(settings: Settings, port: int) -> Storage:
    return await open_storage(
        settings.store_url,
        data_dir=settings.data,
        limits=StoreLimits.of(settings),
        host=settings.host,
        port=port,
        node_address=settings.node_address,
    )


def _keep_port(settings: Settings, port: int) -> None:
    last = listening.last_port(settings.data)
    if settings.port is None and last not in {None, port}:
        console.complain(f"Port {last} is taken, so earlier links need :{port} in its place.")
    listening.remember_port(settings.data, port)


def _serve_metrics(stack: AsyncExitStack, services: Services) -> None:
    host, port = services.settings.metrics_host, services.settings.metrics_port
    try:
        listening.require_unshared(host, port or 0)
        stack.enter_context(metrics.serving(host, port, services.registry.census))
    except OSError as error:
        message = f"Cannot serve metrics on {host}, port {port}: {error.strerror}"
        raise listening.ListenError(message) from error


async def _get_ready(services: Services) -> None:
    await _warm_up()
    # Numba's many objects live for ever; a full collection would walk them all, mid-lesson.
    gc.freeze()
    await services.storage.offer(True)
    services.ready.set()
    settings, path = services.settings, "/"
    if not settings.no_browser:
        path, ticket = await _make_playground(services)
        services.offer_ticket(ticket)
        address = f"{network.local_url(settings.host, services.port)}{path}#claim={ticket}"
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    console.announce(settings, services.port, path)


async def _warm_up() -> None:
    """Compile or load the kernels, in a thread that Ctrl-C does not have to wait for."""
    finished: Future[None] = Future()
    finished.set_running_or_notify_cancel()
    with console.engine_progress() as report:

        def work() -> None:
            try:
                warm_up(report)
            except Exception as error:
                finished.set_exception(error)
            else:
                finished.set_result(None)

        threading.Thread(target=work, name=WARM_UP_THREAD, daemon=True).start()
        await asyncio.wrap_future(finished)


async def _make_playground(services: Services) -> tuple[str, str]:
    """The path of a new room on the user's desk, and the ticket that makes a visitor its host."""
    state = ClassState(untouched=True)
    ticket = state.roster.new_ticket()
    try:
        live = await services.registry.create(presets.load(presets.DEFAULT), state)
    except EXPECTED as error:
        console.complain(str(error))
        return "/", new_secret()
    room, desks = live.room, services.desks
    with suppress(*EXPECTED):  # a full desk or disk stops no lesson, and the page tells of it
        await desks.add_room(await desks.local(), room.code, title=room.title, personal=False)
    return f"/r/{room.code}", ticket


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource  # noqa: PLC0415 - Windows has no such module

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = FILES_PER_PROCESS
        if hard != resource.RLIM_INFINITY:
            wanted = min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
