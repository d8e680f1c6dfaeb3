"""The assignments on desks, each with its plan and its pupils' work."""

import asyncio
from dataclasses import dataclass

from msgspec import json

from gustlab import parse_scene
from gustlab_server.desk.cards import Thing
from gustlab_server.desk.desks import Desks
from gustlab_server.errors import Refusal
from gustlab_server.homework.plan import Plan
from gustlab_server.homework.terms import Terms
from gustlab_server.homework.views import Brief, brief_of
from gustlab_server.homework.works import Works
from gustlab_server.store import Records
from gustlab_server.wire import Json

PLANS_IN_MEMORY = 200  # more than a school has open; each spares a request the reading of a scene


def no_such_assignment() -> Refusal:
    return Refusal("not_found", "no_such_assignment", "There is no assignment with this link.")


@dataclass(frozen=True)
class Assignment:
    """As it was when a request began."""

    thing: Thing
    terms: Terms
    plan: Plan
    works: Works

    @property
    def brief(self) -> Brief:
        return brief_of(self.thing.label, self.terms)

    def require_open(self) -> None:
        if not self.terms.is_open:
            raise Refusal(
                "forbidden", "assignment_closed", "This assignment is closed. Ask your teacher."
            )


class Assignments:
    def __init__(self, desks: Desks, records: Records) -> None:
        self._desks = desks
        self._records = records
        self._plans: dict[str, Plan] = {}  # the longest unused first

    async def by_link(self, assignment_id: str) -> Assignment:
        thing = await self._desks.find(assignment_id.lower())
        if thing is None or thing.deleted:
            raise no_such_assignment()
        return await self.of(thing)

    async def of(self, thing: Thing) -> Assignment:
        if thing.terms is None:
            raise no_such_assignment()
        if (plan := self._plans.pop(thing.id, None)) is None:
            stored = await self._desks.scene_of(thing)
            plan = await asyncio.to_thread(lambda: Plan.of(parse_scene(stored)))
        self._plans[thing.id] = plan
        if len(self._plans) > PLANS_IN_MEMORY:
            del self._plans[next(iter(self._plans))]
        return Assignment(thing, thing.terms, plan, Works(self._records, thing.id))

    async def scene_of(self, assignment: Assignment) -> Json:
        stored = await self._desks.scene_of(assignment.thing)
        return await asyncio.to_thread(json.decode, stored, type=Json)
