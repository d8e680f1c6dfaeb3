"""Desks and their things in the store. Whoever has a `Desk` from here has shown its key."""

import asyncio
import hashlib
import re
import secrets
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from pydantic import SecretStr

from gustlab_server.desk.cards import Desk, Thing, desk_record_key
from gustlab_server.errors import Refusal
from gustlab_server.limits import KEYS_PER_DESK, THINGS_PER_DESK
from gustlab_server.room.codes import fingerprint
from gustlab_server.store import (
    Record,
    Records,
    StoreError,
    StoreLimits,
    new_scene_id,
    pack,
    unpack,
)

Card = TypeVar("Card", Desk, Thing)

# A key is its desk's id and 128 random bits, all in letters and digits, so that whatever
# punctuation a mail adds to a link can be told from it.
ID_BYTES, SECRET_BYTES = 5, 16
LOCAL_ID = "thislaptop"  # the desk that the `gustlab` command opens; no random id has these letters
_KEY = re.compile(rf"([a-z0-9]{{{2 * ID_BYTES}}})[a-f0-9]{{{2 * SECRET_BYTES}}}")
_THING_ID = re.compile(r"[A-Za-z0-9]{1,64}")
_ALL_DESKS = ""  # the owner of the desks' own records
SWEEPS_PER_LIFE = 30  # daily, by default
SEAL_ROUNDS = 100_000  # makes each guess at the passphrase from a copy of the database slow


def no_such_desk() -> Refusal:
    return Refusal(
        "forbidden",
        "no_such_desk",
        "This desk’s link does not work here. It may have been replaced, or cut short.",
    )


def no_such_thing() -> Refusal:
    return Refusal("not_found", "no_such_thing", "That is not on this desk.")


class Holding(NamedTuple):
    """A thing with its desk, as both were at one moment."""

    thing: Thing
    desk: Desk

    @property
    def lockouts(self) -> int:
        """How often the desk's link was replaced while the thing was on it."""
        return self.desk.replacements - self.thing.replacements


class Desks:
    """Its methods raise `Refusal`, or `StoreError` when the store fails."""

    def __init__(self, records: Records, passphrase: SecretStr | None, limits: StoreLimits) -> None:
        self._records = records
        self._limits = limits
        self._seal = None if passphrase is None else _seal(passphrase)

    def is_teachers(self, desk: Desk | None) -> bool:
        """Whether it may start classes. A new passphrase is asked for again."""
        if self._seal is None:
            return True
        return desk is not None and (desk.passphrase == self._seal or desk.id == LOCAL_ID)

    async def make(self, *, teacher: bool) -> str:
        """The key of a new desk. `teacher` says that the passphrase was given."""
        while True:
            key = _new_key(desk_id := secrets.token_hex(ID_BYTES))
            seal = self._seal if teacher else None
            if await self._add_desk(Desk(id=desk_id, keys=[fingerprint(key)], passphrase=seal)):
                return key

    async def local(self) -> Desk:
        """The desk of the computer's user. It is made, with no key, if there is none."""
        while (desk := await self.by_id(LOCAL_ID)) is None:
            await self._add_desk(Desk(id=LOCAL_ID))
        return desk

    async def open(self, key: str | None) -> Desk | None:
        found = _KEY.fullmatch(key or "")
        desk = await self.by_id(found[1]) if found else None
        if not (desk and key and fingerprint(key) in desk.keys):
            return None
        # So a desk that has just been opened is far from expiring, whatever is put on it next.
        if desk.empty_since and time.time() - desk.empty_since > self._limits.room_seconds / 10:
            try:
                with suppress(StoreError):  # then no desk can be deleted either
                    await self._change(desk, lambda _: {"empty_since": None})
            except Refusal:
                return None
        return desk

    async def watch(self) -> None:
        """For ever, delete the desks that have been empty and unused as long as a room lasts."""
        while True:
            with suppress(StoreError):
                await self.sweep()
            await asyncio.sleep(max(self._limits.room_seconds / SWEEPS_PER_LIFE, 1))

    async def sweep(self) -> None:
        """Each write names the card that was read, so whoever uses a desk meanwhile keeps it."""
        for card in await self._records.list_cards(_ALL_DESKS):
            desk, now = Desk.model_validate_json(card), time.time()
            is_empty = desk.id != LOCAL_ID and not await self._records.list_cards(desk.id)
            if is_empty != (desk.empty_since is not None):
                noted = desk.model_copy(update={"empty_since": now if is_empty else None})
                await self._records.change_card(desk.record_key, card, _encode(noted))
            elif desk.empty_since and now - desk.empty_since > self._limits.room_seconds:
                await self._records.delete_record(desk.record_key, card, scrub=False)

    async def by_id(self, desk_id: str) -> Desk | None:
        return next(iter(await self._read(Desk, [desk_record_key(desk_id)])), None)

    async def all(self) -> list[Desk]:
        return list(map(Desk.model_validate_json, await self._records.list_cards(_ALL_DESKS)))

    async def add_key(self, desk: Desk) -> str:
        key = _new_key(desk.id)
        await self._change_desk(
            desk, lambda now: {"keys": [*now.keys, fingerprint(key)][-KEYS_PER_DESK:]}
        )
        return key

    async def keep_only(self, desk: Desk, key: str) -> None:
        """Cancel its other keys, and with them all control of its rooms."""
        await self._change_desk(
            desk, lambda now: {"keys": [fingerprint(key)], "replacements": now.replacements + 1}
        )

    async def note_passphrase(self, desk: Desk) -> Desk:
        if self.is_teachers(desk):
            return desk
        return await self._change_desk(desk, lambda _: {"passphrase": self._seal})

    async def things(self, desk: Desk) -> list[Thing]:
        """The latest first."""
        things = map(Thing.model_validate_json, await self._records.list_cards(desk.id))
        return sorted(things, key=lambda thing: (-thing.used, thing.id))

    async def find(self, thing_id: str) -> Thing | None:
        """On whichever desk."""
        keys = [thing_id] if _THING_ID.fullmatch(thing_id) else []
        return next(iter(await self._read(Thing, keys)), None)

    async def get(self, desk: Desk, thing_id: str) -> Thing:
        """Another desk's thing is as unknown as one that does not exist."""
        if (thing := await self.find(thing_id)) is None or thing.desk != desk.id:
            raise no_such_thing()
        return thing

    async def holdings(self, codes: Iterable[str]) -> dict[str, Holding]:
        """Of those of these rooms that are on a desk."""
        things = await self._read(Thing, list(codes))
        keys = list({desk_record_key(thing.desk) for thing in things})
        desks = {desk.id: desk for desk in await self._read(Desk, keys)}
        return {t.id: Holding(t, desks[t.desk]) for t in things if t.desk in desks}

    async def check_space(self, desk: Desk) -> None:
        if len(await self._records.list_cards(desk.id)) >= THINGS_PER_DESK:
            raise Refusal(
                "full",
                "desk_full",
                "This desk holds {most:,} things. Delete some for good to make space.",
                most=THINGS_PER_DESK,
            )

    async def add_room(
        self, desk: Desk, code: str, *, title: str, personal: bool, **fields: object
    ) -> Thing | None:
        """None if the room is on a desk already, or has gone."""
        thing = _new_thing(desk, id=code, kind="room", title=title, personal=personal, **fields)
        await self.check_space(desk)
        record = Record(desk.id, _encode(thing), of_room=True)
        guest = personal and not self.is_teachers(desk)
        return thing if await self._records.add_record(code, record, guest=guest) else None

    async def add_scene(self, desk: Desk, scene: bytes, *, guest: bool, **fields: object) -> Thing:
        """Its id is random, as its link must tell nothing of the answers that are kept with it.

        With `terms`, it is an assignment.
        """
        await self.check_space(desk)
        content, kind = await pack(scene), "assignment" if "terms" in fields else "scene"
        while True:
            thing = _new_thing(desk, id=new_scene_id(), kind=kind, **fields)
            record = Record(desk.id, _encode(thing), content)
            if await self._records.add_record(thing.id, record, guest=guest):
                return thing

    async def scene_of(self, thing: Thing) -> bytes:
        if (content := await self._records.read_content(thing.id)) is None:
            raise no_such_thing()
        return unpack(content)

    async def change(self, thing: Thing, **fields: object) -> Thing:
        """A room that was given a name holds work, and so no longer expires."""
        if thing.kind == "room" and fields.get("name"):
            await self._records.keep_room(thing.id)
        return await self._change(thing, lambda _: fields)

    async def change_terms(self, thing: Thing, fields: dict[str, object]) -> Thing:
        return await self._change(
            thing, lambda now: {"terms": now.terms and now.terms.model_copy(update=fields)}
        )

    async def erase(self, thing: Thing) -> None:
        """Only what is among the deleted can go for good, so that no single slip loses work."""
        while card := await self._card(thing):
            if not Thing.model_validate_json(card).deleted:
                raise Refusal("invalid", "not_deleted", "Delete it first, and then for good.")
            if await self._records.delete_record(thing.id, card):
                return

    async def _add_desk(self, desk: Desk) -> bool:
        record, guest = Record(_ALL_DESKS, _encode(desk)), not self.is_teachers(desk)
        return await self._records.add_record(desk.record_key, record, guest=guest)

    async def _change_desk(self, desk: Desk, fields: Callable[[Desk], dict[str, object]]) -> Desk:
        def if_still_open(now: Desk) -> dict[str, object]:
            if now.replacements != desk.replacements:
                raise no_such_desk()
            return fields(now)

        return await self._change(desk, if_still_open)

    async def _change(self, known: Card, fields: Callable[[Card], dict[str, object]]) -> Card:
        """Another node may change it between the reading and the writing: then begin again."""
        while card := await self._card(known):
            now = known.model_validate_json(card)
            changed = now.model_copy(update=fields(now))
            if await self._records.change_card(known.record_key, card, _encode(changed)):
                return changed
        raise no_such_thing()

    async def _card(self, known: Desk | Thing) -> bytes | None:
        return (await self._records.read_cards([known.record_key])).get(known.record_key)

    async def _read(self, model: type[Card], keys: list[str]) -> list[Card]:
        cards = await self._records.read_cards(keys) if keys else {}
        return [model.model_validate_json(card) for card in cards.values()]


def _new_key(desk_id: str) -> str:
    return desk_id + secrets.token_hex(SECRET_BYTES)


def _new_thing(desk: Desk, **fields: object) -> Thing:
    return Thing.model_validate({"desk": desk.id, "replacements": desk.replacements, **fields})


def _encode(card: Desk | Thing) -> bytes:
    return card.model_dump_json().encode()


def _seal(passphrase: SecretStr) -> str:
    text = passphrase.get_secret_value().encode(errors="surrogateescape")
    return hashlib.pbkdf2_hmac("sha256", text, b"gustlab desk", SEAL_ROUNDS, 16).hex()
