"""What the pages are told. A right answer or a hidden value passes only through `marked`."""

from typing import Literal, cast

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from gustlab.lab import Analysis, Figure, Row, analyse
from gustlab_server.homework.names import NameList
from gustlab_server.homework.plan import Plan, worded
from gustlab_server.homework.terms import Terms, pupil_id
from gustlab_server.homework.work import Answer, GuardedWork, Work
from gustlab_server.messages import TableReply
from gustlab_server.room.table_edits import table_reply


class StepView(TypedDict):
    kind: Literal["prediction", "table", "graph", "number", "conclusion"]
    text: str
    choices: list[str]
    unit: str
    rows: int
    tolerance: float


class Brief(TypedDict):
    """For anybody who has the link."""

    title: str
    has_list: bool
    names: list[str]  # none, unless the teacher shows them
    closes: float | None
    open: bool
    handed_back: bool


class OwnValue(TypedDict):
    label: str
    unit: str
    value: float | None


class StepWork(StepView):
    answer: Answer
    done: bool
    right: bool | None
    expected: float | None
    comment: str


class WorkView(TypedDict):
    brief: Brief
    id: str
    name: str
    code: str
    changed: float
    question: str | None
    text: str | None
    things_to_try: list[str]
    formula: str | None
    seconds: float | None
    figures: dict[str, Figure]
    values: list[OwnValue]
    steps: list[StepWork]
    table: TableReply
    table_turn: int
    comment: str
    score: tuple[int, int] | None


class Progress(TypedDict):
    id: str
    code: str
    changed: float
    done: list[bool]
    right: list[bool | None]
    score: tuple[int, int]
    commented: bool


class PupilLine(TypedDict):
    name: str
    work: Progress | None


class ClassView(TypedDict):
    brief: Brief
    names: list[str]
    names_shown: bool
    own_values: bool
    varied: list[str]
    steps: list[StepView]
    figures: dict[str, Figure]
    pupils: list[PupilLine]


class BenchKey(TypedDict):
    code: str
    host_key: str


class TakenRow(TypedDict):
    row: Row
    run: int


HomeworkAnswer = Brief | WorkView | ClassView | BenchKey | TakenRow | NameList


def brief_of(title: str, terms: Terms) -> Brief:
    return {
        "title": title,
        "has_list": bool(terms.names),
        "names": terms.names if terms.names_shown else [],
        "closes": terms.closes,
        "open": terms.is_open,
        "handed_back": terms.handed_back,
    }


def analysis_of(work: Work) -> Analysis:
    return analyse(work.table.spec, list(work.table.rows.values()), work.dealt.constants)


def work_view(brief: Brief, plan: Plan, work: GuardedWork, *, marked: bool) -> WorkView:
    lesson, parameters = plan.lesson, plan.parameters_with(work.dealt.values)
    return {
        "brief": brief,
        "id": work.id,
        "name": work.name,
        "code": work.code,
        "changed": work.changed,
        "question": lesson.question,
        "text": lesson.text,
        "things_to_try": lesson.things_to_try,
        "formula": lesson.formula,
        "seconds": plan.seconds,
        "figures": plan.figures(parameters, None if marked else work.dealt),
        "values": [
            {
                "label": p.label or p.name,
                "unit": p.unit,
                "value": p.value if marked or not p.hidden else None,
            }
            for p in parameters
        ],
        "steps": [
            {
                **told,
                "answer": work.answers.get(index, Answer()),
                "done": work.has_done(index, step),
                "right": work.is_right(index, step) if marked else None,
                "expected": work.expected(index, step) if marked else None,
                "comment": work.comments.get(index, ""),
            }
            for index, (step, told) in enumerate(zip(plan.steps, _steps(plan), strict=True))
        ],
        "table": cast(TableReply, table_reply(work.table, analysis_of(work))),
        "table_turn": work.table.turn,
        "comment": work.comments.get(len(plan.steps), ""),
        "score": work.score(plan.steps) if marked else None,
    }


def class_view(title: str, terms: Terms, plan: Plan, works: list[GuardedWork]) -> ClassView:
    def progress(work: GuardedWork) -> Progress:
        return {
            "id": work.id,
            "code": work.code,
            "changed": work.changed,
            "done": [work.has_done(*step) for step in enumerate(plan.steps)],
            "right": [work.is_right(*step) for step in enumerate(plan.steps)],
            "score": work.score(plan.steps),
            "commented": any(work.comments.values()),
        }

    return {
        "brief": brief_of(title, terms),
        "names": terms.names,
        "names_shown": terms.names_shown,
        "own_values": terms.own_values,
        "varied": [parameter.label or parameter.name for parameter in plan.varied],
        "steps": _steps(plan),
        "figures": shared_figures(terms, plan),
        "pupils": [
            {"name": name, "work": progress(work) if work else None}
            for name, work in in_order(terms, works)
        ],
    }


def shared_figures(terms: Terms, plan: Plan) -> dict[str, Figure]:
    """What differs from pupil to pupil is written as a question mark."""
    own = plan.varied if terms.own_values else []
    parameters = [p.model_copy(update={"hidden": True}) if p in own else p for p in plan.parameters]
    return plan.figures(parameters, None)


def in_order(terms: Terms, works: list[GuardedWork]) -> list[tuple[str, GuardedWork | None]]:
    """Everybody on the list, and then whoever else has begun."""
    others = {work.id: work for work in works}
    listed = [(name, others.pop(pupil_id(name), None)) for name in terms.names]
    return [*listed, *((work.name, work) for work in others.values())]


def _steps(plan: Plan) -> list[StepView]:
    told = {*StepView.__annotations__}
    return [
        cast(StepView, step.model_dump(include=told) | {"text": worded(step)})
        for step in plan.steps
    ]
