"""The work behind a desk's cards: saving it, packing it, and unpacking it onto a desk."""

import asyncio
import hashlib
import math

from msgspec import json

from gustlab import GustlabError, parse_scene
from gustlab.lab import Checkpoint, check_fits
from gustlab_server.desk.cards import Desk, Thing
from gustlab_server.desk.desks import Desks, no_such_thing
from gustlab_server.desk.packed import (
    Packed,
    PackedAssignment,
    PackedRoom,
    PackedRules,
    PackedScene,
)
from gustlab_server.desk.packed_tables import pack_tables, unpack_tables
from gustlab_server.errors import Refusal
from gustlab_server.homework.plan import with_steps
from gustlab_server.homework.work import Work
from gustlab_server.homework.works import Works
from gustlab_server.limits import QUESTIONS_PER_ROOM, ROWS_PER_WORK
from gustlab_server.live.registry import Registry, read_stored
from gustlab_server.room.experiments import MOST_SEATS_EVER
from gustlab_server.room.questions import Answer, Entry, Poll, Questions
from gustlab_server.room.rules import Rules
from gustlab_server.room.state import ClassState
from gustlab_server.room.tables import Tables
from gustlab_server.room.withheld import downloadable
from gustlab_server.store import Entries, Storage
from gustlab_server.wire import Json


class Transfer:
    def __init__(self, desks: Desks, storage: Storage, registry: Registry, max_bodies: int) -> None:
        self._desks = desks
        self._storage = storage
        self._registry = registry
        self._max_bodies = max_bodies

    async def scene_of(self, thing: Thing) -> Json:
        """A saved scene, whose title is its name, or a room's set-up. No room is woken."""
        if thing.kind != "room":
            stored = await self._desks.scene_of(thing)
            scene = await asyncio.to_thread(json.decode, stored, type=Json)
            return scene | {"title": thing.label}
        if (document := await self._registry.read(thing.id)) is None:
            raise no_such_thing()
        start: Json = document.lab["start"]
        return start

    async def save_scene(self, desk: Desk, scene: Json, name: str, *, guest: bool) -> Thing:
        """Saving the same scene under the same name gives the same link."""
        title = scene["title"]
        origin = await asyncio.to_thread(_origin, PackedScene(kind="scene", scene=scene))
        for thing in await self._desks.things(desk):
            if (thing.origin, thing.label) == (origin, name or title) and not thing.deleted:
                return thing
        card = {"name": name, "title": title, "origin": origin}
        return await self._desks.add_scene(desk, json.encode(scene), guest=guest, **card)

    async def pack(self, thing: Thing) -> Packed:
        """A pupil owns their room, but not the values that their teacher has hidden in it."""
        card = thing.model_dump(include={"id", "kind", "name", "used", "deleted"})
        if thing.kind == "scene":
            return PackedScene(**card, scene=downloadable(await self.scene_of(thing), is_host=True))
        if thing.terms is not None:
            works = [
                work.unguarded() for work in await Works(self._storage.records, thing.id).all()
            ]
            scene = await self.scene_of(thing)
            return PackedAssignment(**card, scene=scene, terms=thing.terms, works=works)
        if (live := self._registry.running(thing.id)) is not None:
            await live.lease.save()
        if (stored := await self._storage.peek_room(thing.id)) is None:
            raise no_such_thing()
        return await asyncio.to_thread(_pack_room, card, *stored)

    async def match(self, desk: Desk, packed: Packed) -> Thing | None:
        """The thing that it was packed from, if that is unchanged, or was unpacked as before."""
        if packed.id is None:
            return None
        origin = await asyncio.to_thread(_origin, packed)
        for thing in await self._desks.things(desk):
            if thing.origin == origin:
                return thing
            if thing.id == packed.id and _work(await self.pack(thing)) == _work(packed):
                return thing
        return None

    async def unpack(self, desk: Desk, packed: Packed) -> Thing:
        card = packed.model_dump(include={"name", "used", "deleted"}, exclude_none=True)
        card["origin"] = await asyncio.to_thread(_origin, packed)
        scene = await asyncio.to_thread(self._checked, packed.scene, "scene")
        if isinstance(packed, PackedRoom):
            return await self._unpack_room(desk, packed, scene, card)
        if isinstance(packed, PackedAssignment):
            return await self._unpack_assignment(desk, packed, scene, card)
        guest, content = not self._desks.is_teachers(desk), json.encode(scene)
        return await self._desks.add_scene(desk, content, guest=guest, title=scene["title"], **card)

    async def _unpack_assignment(
        self, desk: Desk, packed: PackedAssignment, scene: Json, card: Json
    ) -> Thing:
        """It gets its origin last, so an import that broke off goes on where it was."""
        _check_works(packed.works)
        begun = f"part of {card['origin']}"
        thing = next((t for t in await self._desks.things(desk) if t.origin == begun), None)
        if thing is None:
            content = await asyncio.to_thread(lambda: json.encode(with_steps(scene)))
            own = card | {"origin": begun, "title": scene["title"], "terms": packed.terms}
            thing = await self._desks.add_scene(desk, content, guest=False, **own)
        for work in packed.works:
            await Works(self._storage.records, thing.id).add(work)
        return await self._desks.change(thing, origin=card["origin"])

    async def _unpack_room(self, desk: Desk, packed: PackedRoom, start: Json, card: Json) -> Thing:
        await self._desks.check_space(desk)
        moment = await asyncio.to_thread(self._checked, packed.moment, "moment")
        questions = await asyncio.to_thread(_questions_in, packed.entries)
        tables = await asyncio.to_thread(unpack_tables, packed.tables, self._checked)
        state = ClassState(personal=packed.personal)
        # Newcomers must not get the number, and so the answers, of somebody from before.
        people = [answer.person for _, answer in questions.answers()]
        state.roster.last_id = max([0, *people, *(w.person for w in tables.experiments.all_work())])
        run = Checkpoint(scene=moment, start=start, tick=packed.tick, paused=True, speed=1.0)
        live = await self._registry.create_from(run, state)
        code = live.room.code
        try:
            _set_rules(live.room.rules, packed.rules)
            live.room.touch()
            entries = await asyncio.to_thread(questions.take_entries)
            await live.lease.hand_in_all(entries | await asyncio.to_thread(tables.take_entries))
            if not await live.lease.save():
                raise Refusal("storage", "not_stored", "{cause}", cause=live.lease.trouble or "")
        finally:
            await self._registry.close(code)
        card |= {"title": start["title"], "personal": packed.personal}
        if (thing := await self._desks.add_room(desk, code, **card)) is None:
            raise no_such_thing()
        return thing

    def _checked(self, source: Json, field: str) -> Json:
        try:
            scene = parse_scene(source)
            check_fits(scene, self._max_bodies)
        except GustlabError as error:
            raise Refusal.of(error.at(field)) from error
        return scene.to_dict()


def _pack_room(card: Json, stored: bytes, entries: Entries) -> PackedRoom:
    document = read_stored(stored)
    questions, tables = Questions(entries, document.entries), Tables(entries)
    return PackedRoom(
        **card,
        personal=document.state.personal,
        scene=downloadable(document.lab["start"], is_host=True),
        moment=downloadable(document.lab["scene"], is_host=True),
        tick=document.lab["tick"],
        rules=PackedRules(**document.state.rules.model_dump(include={*PackedRules.model_fields})),
        entries=[
            e.model_copy(update={"seat": ""}) if isinstance(e, Answer) else e
            for e in questions.entries()
        ],
        tables=pack_tables(tables),
    )


def _check_works(works: list[Work]) -> None:
    is_too_long = any(len(work.table.rows) > ROWS_PER_WORK for work in works)
    if is_too_long or len({work.id for work in works}) < len(works):
        raise Refusal(
            "invalid",
            "broken_works",
            "Two pupils have one name, or a table has over {most} rows.",
            most=ROWS_PER_WORK,
        ).at("works")


def _questions_in(entries: list[Entry]) -> Questions:
    """Held to all that a room would have checked when they were made."""
    polls = {entry.id: entry for entry in entries if isinstance(entry, Poll)}
    is_whole = len(polls) <= QUESTIONS_PER_ROOM and sorted(polls) == [*range(1, len(polls) + 1)]
    for entry in entries:
        poll = polls.get(entry.poll) if isinstance(entry, Answer) else entry
        value = entry.value if isinstance(entry, Answer) else entry.measured
        is_seat = not isinstance(entry, Answer) or 0 < entry.person < MOST_SEATS_EVER
        if not is_whole or poll is None or not is_seat or not math.isfinite(value or 0):
            raise Refusal(
                "invalid", "broken_entries", "The questions and answers do not fit together."
            ).at("entries")
        if value is not None:
            poll.check(value)
    return Questions({}, [type(entry)(**entry.model_dump()) for entry in entries])


def _set_rules(rules: Rules, packed: PackedRules) -> None:
    rules.allow |= packed.allow
    for name, value in packed.model_dump(exclude={"allow"}, exclude_none=True).items():
        setattr(rules, name, value)


def _work(packed: Packed) -> Json:
    """All but what its card says. A saved scene's title is its name."""
    work = packed.model_dump(mode="json", exclude={"name", "used", "deleted"})
    return work | {"scene": packed.scene | {"title": ""}}


def _origin(packed: Packed) -> str:
    return hashlib.sha256(json.encode(_work(packed), order="sorted")).hexdigest()[:32]
