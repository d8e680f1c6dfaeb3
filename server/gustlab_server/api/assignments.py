"""Routes for a teacher's assignments. Renaming, deleting and exporting are the desk's."""

import asyncio
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from msgspec import json
from pydantic import Field

from gustlab_server.api.desks import OwnDesk, OwnThing, describe
from gustlab_server.api.links import describe_links
from gustlab_server.api.payloads import parse_body, private, read_body
from gustlab_server.api.scenes import checked
from gustlab_server.api.services import Shared
from gustlab_server.desk.assignments import Assignment
from gustlab_server.desk.cards import Name
from gustlab_server.errors import Refusal
from gustlab_server.homework.names import read_names
from gustlab_server.homework.plan import with_steps
from gustlab_server.homework.sheets import class_sheets
from gustlab_server.homework.terms import PupilName, Terms
from gustlab_server.homework.views import class_view, work_view
from gustlab_server.homework.work import GuardedWork, StepIndex, Text
from gustlab_server.homework.works import new_personal_code, no_such_work
from gustlab_server.inputs import Input
from gustlab_server.limits import EDITOR_MESSAGE_BYTES, LIST_BYTES, REQUEST_BYTES
from gustlab_server.spreadsheet import FileFormat, file_reply
from gustlab_server.wire import Json

router = APIRouter(prefix="/api/desk")


class NewAssignment(Input):
    scene: Json
    name: Name = ""
    terms: Terms = Terms()


class PastedNames(Input):
    text: str
    columns: list[Annotated[int, Field(ge=0)]] | None = Field(default=None, max_length=4)
    each_cell: bool | None = None


class Export(Input):
    format: FileFormat = "csv"
    decimal_comma: bool = False


class Help(Input):
    comments: dict[StepIndex, Text] = Field(default={})
    new_code: bool = False
    name: PupilName | None = None


async def _own(thing: OwnThing, services: Shared) -> Assignment:
    return await services.assignments.of(thing)


Own = Annotated[Assignment, Depends(_own)]


@router.post("/assignments")
async def set_assignment(request: Request, desk: OwnDesk, services: Shared) -> Response:
    if not await services.is_teacher(request):
        await services.require_teacher(request, desk, None)
    raw = await read_body(request, services.intake, EDITOR_MESSAGE_BYTES)
    services.count_creation(request, "upload", len(raw))
    wish = await asyncio.to_thread(parse_body, NewAssignment, raw)
    scene = await asyncio.to_thread(lambda: with_steps(checked(wish.scene, services)))
    card = {"name": wish.name, "title": scene["title"], "terms": wish.terms}
    thing = await services.desks.add_scene(desk, json.encode(scene), guest=False, **card)
    return private(describe(thing, services), HTTPStatus.CREATED)


@router.post("/names")
async def preview_names(request: Request, _desk: OwnDesk, services: Shared) -> Response:
    raw = await read_body(request, services.intake, LIST_BYTES)
    services.count_creation(request, "upload", len(raw))
    wish = parse_body(PastedNames, raw)
    return private(await asyncio.to_thread(read_names, wish.text, wish.columns, wish.each_cell))


@router.get("/assignments/{thing_id}")
async def overview(assignment: Own) -> Response:
    return await _overview(assignment)


@router.post("/assignments/{thing_id}")
async def change_terms(request: Request, assignment: Own, services: Shared) -> Response:
    wish = parse_body(Terms, await read_body(request, services.intake, LIST_BYTES))
    thing = await services.desks.change_terms(assignment.thing, wish.model_dump(exclude_unset=True))
    return await _overview(await services.assignments.of(thing))


@router.get("/assignments/{thing_id}/links")
async def links(request: Request, assignment: Own, services: Shared) -> Response:
    return private(await describe_links(services, request, f"/a/{assignment.thing.id}"))


@router.post("/assignments/{thing_id}/export")
async def export(request: Request, assignment: Own, services: Shared) -> Response:
    wish = parse_body(Export, await read_body(request, services.intake, REQUEST_BYTES))
    works = await assignment.works.all()

    def write() -> Json:
        sheets = class_sheets(assignment.terms, assignment.plan, works)
        stem = f"homework-{assignment.thing.id}"
        return file_reply(stem, sheets, wish.format, decimal_comma=wish.decimal_comma)

    return private(await asyncio.to_thread(write))


@router.get("/assignments/{thing_id}/pupils/{pupil}")
async def open_work(pupil: str, assignment: Own) -> Response:
    return await _marked(assignment, await assignment.works.find(pupil))


@router.post("/assignments/{thing_id}/pupils/{pupil}")
async def help_pupil(pupil: str, request: Request, assignment: Own, services: Shared) -> Response:
    wish = parse_body(Help, await read_body(request, services.intake, REQUEST_BYTES))
    if any(step > len(assignment.plan.steps) for step in wish.comments):
        raise Refusal("invalid", "no_step_to_comment", "The assignment has no such step.")

    def fields(now: GuardedWork) -> dict[str, object]:
        locks = {"code": new_personal_code(), "devices": []} if wish.new_code else {}
        return {"comments": now.comments | wish.comments, **locks}

    work = await assignment.works.change(pupil, fields)
    if wish.name is not None:
        name = assignment.terms.listed(wish.name) or wish.name
        work = await assignment.works.rename(pupil, name)
    return await _marked(assignment, work)


@router.post("/assignments/{thing_id}/pupils/{pupil}/erase")
async def erase_work(pupil: str, assignment: Own) -> Response:
    await assignment.works.erase(pupil)
    return private({})


async def _overview(assignment: Assignment) -> Response:
    works, title = await assignment.works.all(), assignment.thing.label
    return private(
        await asyncio.to_thread(class_view, title, assignment.terms, assignment.plan, works)
    )


async def _marked(assignment: Assignment, work: GuardedWork | None) -> Response:
    if work is None:
        raise no_such_work()
    return private(
        await asyncio.to_thread(work_view, assignment.brief, assignment.plan, work, marked=True)
    )
