"""Routes for a pupil who does an assignment."""

import asyncio
import re
import secrets
import time
from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field, StringConstraints

from gustlab.lab import Cell
from gustlab.lesson import MAX_COLUMNS, TableSpec
from gustlab_server.api.credentials import PUPIL_HEADER, Credentials
from gustlab_server.api.payloads import parse_body, private, read_body
from gustlab_server.api.services import Services, Shared
from gustlab_server.desk.assignments import Assignment
from gustlab_server.errors import Refusal
from gustlab_server.homework.changes import AnyChange, fields_after
from gustlab_server.homework.terms import PupilName, pupil_id
from gustlab_server.homework.views import BenchKey, TakenRow, work_view
from gustlab_server.homework.work import GuardedWork, Work
from gustlab_server.inputs import Input, Word
from gustlab_server.limits import DEVICES_PER_WORK, PUPILS_PER_ASSIGNMENT, REQUEST_BYTES
from gustlab_server.room.codes import fingerprint
from gustlab_server.room.state import ClassState
from gustlab_server.room.tables import Table
from gustlab_server.room.taking import take_row

router = APIRouter(prefix="/api")

# Making a room costs about as much as this many other requests.
BENCH_COST = 30


class Entry(Input):
    name: PupilName
    code: Word = ""
    # The page makes it up, so a reply that is lost locks nobody out of their own name.
    device: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}$")]


class RowWish(Input):
    spec: TableSpec
    readings: dict[Word, Cell | None] = Field(default={}, max_length=MAX_COLUMNS)


async def _linked(assignment_id: str, services: Shared) -> Assignment:
    return await services.assignments.by_link(assignment_id)


Linked = Annotated[Assignment, Depends(_linked)]


@dataclass(frozen=True)
class Pupil:
    work: GuardedWork
    device: str  # its fingerprint


def _signed_out() -> Refusal:
    return Refusal("forbidden", "signed_out", "Give your name and your code again.")


async def _signed_in(request: Request, assignment: Linked, services: Shared) -> Pupil:
    pupil, _, secret = request.headers.get(PUPIL_HEADER, "").partition(".")
    work = await assignment.works.find(pupil)
    if work is None or fingerprint(secret) not in work.devices:
        raise _signed_out()
    services.count_work(assignment.thing.id, work.id)
    return Pupil(work, fingerprint(secret))


SignedIn = Annotated[Pupil, Depends(_signed_in)]


@router.get("/assignments/{assignment_id}")
async def brief(assignment: Linked) -> Response:
    return private(assignment.brief)


@router.post("/assignments/{assignment_id}/enter")
async def enter(request: Request, assignment: Linked, services: Shared) -> Response:
    """The first to give a name begins its work. Any other device needs the code."""
    wish = parse_body(Entry, await read_body(request, services.intake, REQUEST_BYTES))
    works, device = assignment.works, fingerprint(wish.device)
    # Work that was begun before there was a list stays under the name that was typed.
    name = wish.name
    if (work := await works.find(pupil_id(name))) is None:
        listed = await asyncio.to_thread(assignment.terms.listed, name)
        name = listed or name
        work = await works.find(pupil_id(name))
    if work is None:
        services.count_creation(request, "pupil")  # which also slows the trying out of names
    if work is None and not wish.code:
        work = await _begin(services, assignment, name, device) or await works.find(pupil_id(name))
    if work is None:
        raise Refusal(
            "not_found",
            "no_work_yet",
            "There is no work under this name. Check its spelling, or begin without a code.",
        )
    is_new = device not in work.devices
    if is_new:
        code = await _check_code(services, f"{assignment.thing.id} {work.id}", work, wish.code)
    # Only now, or a classmate's guesses would use up this pupil's allowance.
    services.count_work(assignment.thing.id, work.id)
    if is_new:

        def with_device(now: GuardedWork) -> dict[str, object]:
            if now.code != code:
                raise _signed_out()
            return {"devices": [*now.devices, device][-DEVICES_PER_WORK:]}

        work = await works.change(work.id, with_device)
    return await _own_view(assignment, work)


@router.get("/assignments/{assignment_id}/work")
async def own_work(assignment: Linked, pupil: SignedIn) -> Response:
    return await _own_view(assignment, pupil.work)


@router.post("/assignments/{assignment_id}/work")
async def change_work(
    request: Request, assignment_id: str, pupil: SignedIn, services: Shared
) -> Response:
    change = parse_body(AnyChange, await read_body(request, services.intake, REQUEST_BYTES)).root
    # Anew, or a request that is sent slowly could be finished once the answers are out.
    assignment = await services.assignments.by_link(assignment_id)
    assignment.require_open()

    def fields(now: GuardedWork) -> dict[str, object]:
        if pupil.device not in now.devices:
            raise _signed_out()
        return fields_after(change, now, assignment.plan.steps) | {"changed": time.time()}

    return await _own_view(assignment, await assignment.works.change(pupil.work.id, fields))


@router.post("/assignments/{assignment_id}/bench")
async def open_bench(
    request: Request, assignment: Linked, pupil: SignedIn, services: Shared
) -> Response:
    """A personal room with the pupil's own values. It holds none of their work, and may expire."""
    assignment.require_open()
    services.count_work(assignment.thing.id, pupil.work.id, BENCH_COST)
    services.count_creation(request, "personal")
    await services.require_engine()
    whole = await services.assignments.scene_of(assignment)
    scene = await asyncio.to_thread(assignment.plan.bench_scene, whole, pupil.work.dealt)
    state = ClassState(personal=True, untouched=True, for_homework=True)
    host_key = state.roster.new_host_key()
    live = await services.registry.create(scene, state)
    live.run_on()
    made: BenchKey = {"code": live.room.code, "host_key": host_key}
    return private(made, HTTPStatus.CREATED)


@router.post("/rooms/{code}/row")
async def read_row(code: str, request: Request, services: Shared) -> Response:
    """What Take a row would enter, for a table that is kept elsewhere."""
    wish = parse_body(RowWish, await read_body(request, services.intake, REQUEST_BYTES))
    live = await services.room(request, code)
    if not live.room.roster.is_host_key(Credentials.of(request).host_key):
        raise Refusal(
            "forbidden", "wrong_key", "That is not a host key of this room, or no longer one."
        )

    def read() -> TakenRow:
        lab = live.room.lab
        return {"row": take_row(lab, wish.spec, wish.readings), "run": lab.generation}

    return private(await live.guard.visit(read))


async def _begin(
    services: Services, assignment: Assignment, name: str, device: str
) -> GuardedWork | None:
    assignment.require_open()
    terms, plan = assignment.terms, assignment.plan
    if terms.names and name not in terms.names:
        raise Refusal(
            "forbidden",
            "not_listed",
            "That name is not on the list. Type it in full, with all given and family names, "
            "or ask your teacher how it stands there.",
        )
    if not terms.names and len(await assignment.works.all()) >= PUPILS_PER_ASSIGNMENT:
        raise Refusal(
            "full",
            "assignment_full",
            "This assignment has its limit of {most} pupils. Tell your teacher.",
            most=PUPILS_PER_ASSIGNMENT,
        )
    await services.require_engine()
    scene = await services.assignments.scene_of(assignment)
    dealt = await asyncio.to_thread(plan.deal, scene, own_values=terms.own_values)
    work = Work(name=name, dealt=dealt, table=Table(id=1, spec=plan.table))
    return await assignment.works.add(work, device)


async def _check_code(services: Services, key: str, work: GuardedWork, typed: str) -> str:
    """Guesses are counted for each work and not by address, which a whole school shares."""
    if not (code := re.sub(r"[\W_]", "", typed).upper()):
        raise Refusal("forbidden", "code_needed", "This name has work already. Give its code.")
    if not await services.personal_codes.wait_turn(key):
        raise Refusal(
            "rate_limited", "too_many_guesses", "Too many wrong codes for this name. Try again."
        )
    if not secrets.compare_digest(code.encode(), work.code.encode()):
        services.personal_codes.count_wrong(key)
        raise Refusal(
            "forbidden",
            "wrong_personal_code",
            "That is not the code for this name. Your teacher can look it up.",
        )
    return code


async def _own_view(assignment: Assignment, work: GuardedWork) -> Response:
    marked = assignment.terms.handed_back
    return private(
        await asyncio.to_thread(work_view, assignment.brief, assignment.plan, work, marked=marked)
    )
