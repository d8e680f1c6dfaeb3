"""The works of one assignment in the store. Each is a record that goes with the assignment's."""

import re
import secrets
from collections.abc import Callable

from gustlab_server.errors import Refusal
from gustlab_server.homework.terms import pupil_id
from gustlab_server.homework.work import GuardedWork, Work
from gustlab_server.room.codes import CODE_ALPHABET
from gustlab_server.store import Record, Records

CODE_LENGTH = 6  # 64 million, against a guess a second; and never taken for a room's five
_PUPIL_ID = re.compile(r"[0-9a-f]{16}")


def no_such_work() -> Refusal:
    return Refusal("not_found", "no_such_work", "That pupil’s work is no longer there.")


def new_personal_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


class Works:
    """Its methods raise `Refusal`, or `StoreError` when the store fails."""

    def __init__(self, records: Records, assignment_id: str) -> None:
        self._records = records
        self._owner = assignment_id

    async def all(self) -> list[GuardedWork]:
        cards = await self._records.list_cards(self._owner)
        return sorted(map(GuardedWork.model_validate_json, cards), key=lambda work: work.name)

    async def find(self, pupil: str) -> GuardedWork | None:
        card = await self._card(pupil)
        return None if card is None else GuardedWork.model_validate_json(card)

    async def add(self, work: Work, device: str | None = None) -> GuardedWork | None:
        """With a new code. None if its name is taken, or the assignment has gone."""
        devices = [] if device is None else [device]
        guarded = GuardedWork(**dict(work), code=new_personal_code(), devices=devices)
        return guarded if await self._add(guarded) else None

    async def change(
        self, pupil: str, fields: Callable[[GuardedWork], dict[str, object]]
    ) -> GuardedWork:
        """Another device may change it between the reading and the writing: then begin again."""
        while card := await self._card(pupil):
            now = GuardedWork.model_validate_json(card)
            changed = now.model_copy(update=fields(now))
            if await self._records.change_card(
                self._key(pupil), card, _encode(changed), limited=True
            ):
                return changed
        raise no_such_work()

    async def rename(self, pupil: str, name: str) -> GuardedWork:
        """It keeps its code. The new record comes first, so a crash leaves two and never none."""
        if pupil_id(name) == pupil:
            return await self.change(pupil, lambda _: {"name": name})
        taken = Refusal(
            "invalid",
            "name_has_work",
            "There is work under the name {name} already. Move or delete that first.",
            name=name,
        )
        if await self._card(pupil_id(name)):
            raise taken
        # With no device signed in, nothing is acknowledged that the copy would miss.
        work = await self.change(pupil, lambda _: {"devices": []})
        moved = work.model_copy(update={"name": name})
        if not await self._add(moved):
            raise taken
        await self._records.delete_record(self._key(pupil), _encode(work))
        return moved

    async def erase(self, pupil: str) -> None:
        while card := await self._card(pupil):
            await self._records.delete_record(self._key(pupil), card)

    async def _add(self, work: GuardedWork) -> bool:
        record = Record(self._owner, _encode(work), of_owner=True)
        return await self._records.add_record(self._key(work.id), record, guest=False)

    async def _card(self, pupil: str) -> bytes | None:
        if not _PUPIL_ID.fullmatch(pupil):
            return None
        return (await self._records.read_cards([self._key(pupil)])).get(self._key(pupil))

    def _key(self, pupil: str) -> str:
        return f"work:{self._owner}:{pupil}"


def _encode(work: GuardedWork) -> bytes:
    return work.model_dump_json().encode()
