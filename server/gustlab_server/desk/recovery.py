"""What an administrator does for a teacher who has lost their desk's link."""

import re
from collections import Counter
from datetime import UTC, datetime
from typing import get_args

from gustlab_server.desk.cards import Desk, Kind, Thing
from gustlab_server.desk.desks import Desks
from gustlab_server.errors import Refusal
from gustlab_server.room.codes import canonical_code
from gustlab_server.room.state import read_document
from gustlab_server.store import Store, unpack

NAMES_SHOWN = 3


async def survey(desks: Desks, words: list[str]) -> list[str]:
    """A few lines for each desk that has a thing with all these words, the latest first."""
    wanted = [word.casefold() for word in words]
    found: list[tuple[float, str]] = []
    for desk in await desks.all():
        things = await desks.things(desk)
        fitting = [t for t in things if all(w in f"{t.label} {t.id}".casefold() for w in wanted)]
        if fitting:
            found.append((things[0].used, _describe(desk, things, fitting)))
    return [text for _, text in sorted(found, reverse=True)]


async def new_key(store: Store, desks: Desks, clue: str | None) -> tuple[str, str]:
    """One more key to the desk that a clue leads to, and a description of that desk.

    The clue is a desk's id, a room's code or a link. A room that is on no desk gets a new one.
    """
    desk = await desks.local() if clue is None else await _find(store, desks, clue)
    things = await desks.things(desk)
    return await desks.add_key(desk), _describe(desk, things, things)


async def _find(store: Store, desks: Desks, clue: str) -> Desk:
    linked = re.search(r"/[rsa]/(\w+)", clue)
    word = re.sub(r"[^a-z0-9]", "", (linked[1] if linked else clue).lower())
    code = canonical_code(word)
    thing = await desks.find(code or word)
    desk = await desks.by_id(thing.desk if thing else word)
    if desk is None and code and (stored := await store.read_room(code)):
        room = read_document(unpack(stored))
        desk = await desks.open(await desks.make(teacher=False))
        if desk is not None:
            await desks.add_room(desk, code, title=room.title, personal=room.state.personal)
    if desk is None:
        raise Refusal(
            "not_found",
            "no_desk_found",
            "No desk, room or scene on a desk goes by {clue}. `gustlab desks` lists the desks.",
            clue=repr(clue),
        )
    return desk


def _describe(desk: Desk, things: list[Thing], shown: list[Thing]) -> str:
    kinds = Counter(thing.kind for thing in things)
    counts = "  ".join(f"{kind}s: {kinds[kind]}" for kind in get_args(Kind))
    lines = [f"Desk {desk.id}  {counts}"]
    for thing in shown[:NAMES_SHOWN]:
        day = datetime.fromtimestamp(thing.used, UTC).date()
        # A name is somebody's text, so `repr` keeps its escape codes from the terminal.
        lines.append(f"  {day}  {thing.id:12}  {thing.label!r}")
    return "\n".join(lines)
