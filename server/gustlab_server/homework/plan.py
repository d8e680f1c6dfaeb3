"""A lesson as homework: its steps, the values that each pupil gets, and the scene that they see."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from gustlab import Lesson, Parameter, Scene, SceneError, Settings, World, parse_scene
from gustlab.formula import parse
from gustlab.lab import Figure, constants_of, expected_answer, figures_in
from gustlab.lesson import Assignment, ClassQuestion, Step, TableSpec
from gustlab_server.errors import t
from gustlab_server.homework.work import Dealt, is_within
from gustlab_server.presets import drawn
from gustlab_server.room.table_edits import first_spec
from gustlab_server.room.withheld import for_pupils
from gustlab_server.wire import Json
from gustlab_server.words import say

_MOST_PREDICTIONS = 3  # with ten questions in all, that leaves places for the other steps
_MOST_STEPS = 12
_MOST_DRAWS = 20  # as for scatter: a range in which half the values fit fails once in a million

# A room would fill in all their numbers. The assignment's own page shows these texts.
_UNTOLD: Json = dict.fromkeys(("text", "formula", "surprise", "experiment")) | {"things_to_try": []}

_TABLE = t("Run the experiment with different settings, and take a row for each.")
_GRAPH = t("Plot your readings, and fit a curve that suits them.")
_CONCLUSION = t("Write your conclusion. What did you find, and how sure can you be of it?")


@dataclass(frozen=True)
class Plan:
    """All that an assignment asks. It has the right answers, and no bodies."""

    lesson: Lesson
    steps: list[Step]
    parameters: list[Parameter]
    varied: list[Parameter]
    table: TableSpec

    @classmethod
    def of(cls, scene: Scene) -> Self:
        lesson = scene.lesson or Lesson()
        assignment = assignment_of(lesson)
        # Where the lesson names none, those that its numbers depend on.
        formulas = (parse(step.expected) for step in assignment.steps if step.expected)
        names = assignment.vary or {name for formula in formulas for name in formula.names}
        varied = [p for p in scene.parameters if p.name in names and p.min < p.max]
        table = _without_theory(first_spec(scene))
        return cls(lesson, assignment.steps, list(scene.parameters), varied, table)

    def parameters_with(self, values: dict[str, float]) -> list[Parameter]:
        return [
            p.model_copy(update={"value": values.get(p.name, p.value)}) for p in self.parameters
        ]

    def deal(self, scene: Json, *, own_values: bool) -> Dealt:
        """Values that the scene cannot take, or that leave a number unanswered, are drawn again."""
        usual = self._dealt(World.from_scene(scene).settings, {})
        for _ in range(_MOST_DRAWS if own_values and self.varied else 0):
            values = {parameter.name: drawn(parameter) for parameter in self.varied}
            with suppress(SceneError):
                own = self._dealt(World.from_scene(scene, parameters=values).settings, values)
                if own.expected.keys() >= usual.expected.keys():
                    return own
        return usual

    @property
    def seconds(self) -> float | None:
        """After which a run stops. Whoever reads an instrument takes their own time."""
        is_by_hand = any(column.reading for column in self.table.columns)
        return self.lesson.experiment.seconds if self.lesson.experiment and not is_by_hand else None

    def figures(self, parameters: list[Parameter], answers: Dealt | None) -> dict[str, Figure]:
        """The numbers in its texts. With `answers`, without those that would give one away.

        That is whatever the formula works out, and any other number that would be marked right.
        """
        lesson = self.lesson
        asked = [text for step in self.steps for text in (step.text, *step.choices)]
        told = [lesson.question or "", lesson.text or "", *lesson.things_to_try]
        figures = figures_in([lesson.formula or "", *told, *asked], parameters)
        if answers is None:
            return figures
        given = {*figures_in(asked, parameters), *(parameter.name for parameter in parameters)}
        of_text = figures_in(told, parameters)

        def gives_away(formula: str, figure: Figure) -> bool:
            return formula not in of_text or any(
                isinstance(figure, float) and is_within(figure, answer, self.steps[index].tolerance)
                for index, answer in answers.expected.items()
                if index < len(self.steps)
            )

        return figures | {
            formula: None
            for formula, figure in figures.items()
            if formula not in given and gives_away(formula, figure)
        }

    def bench_scene(self, scene: Json, dealt: Dealt) -> Json:
        """For a pupil's room. It has their hidden values, so it stays on the server."""
        own = World.from_scene(scene, parameters=dealt.values).to_scene()
        lesson = (own.get("lesson") or {}) | _UNTOLD | {"table": self.table.model_dump()}
        return for_pupils(own | {"lesson": lesson, "paused": True})

    def _dealt(self, settings: Settings, values: dict[str, float]) -> Dealt:
        numbers = ((i, step) for i, step in enumerate(self.steps) if step.kind == "number")
        answers = ((index, expected_answer(step, settings)) for index, step in numbers)
        expected = {index: answer for index, answer in answers if answer is not None}
        return Dealt(values=values, constants=constants_of(settings), expected=expected)


def with_steps(source: Json) -> Json:
    """The scene as an assignment keeps it, so that no later version changes its steps."""
    lesson = parse_scene(source).lesson or Lesson()
    steps = assignment_of(lesson).model_dump(mode="json")
    return source | {"lesson": (source.get("lesson") or {}) | {"assignment": steps}}


def assignment_of(lesson: Lesson) -> Assignment:
    """The lesson's own, or else one from its questions and its table."""
    if lesson.assignment is not None:
        return lesson.assignment

    def step(kind: str, question: ClassQuestion) -> Step:
        return Step.model_validate(dict(question) | {"kind": kind})

    asked = lesson.class_questions
    steps = [step("prediction", one) for one in asked if one.choices][:_MOST_PREDICTIONS]
    if not steps and lesson.question:
        steps.append(Step(kind="prediction", text=lesson.question))
    if lesson.table is not None and len(lesson.table.columns) > 1:
        steps += [Step(kind="table", text=_TABLE), Step(kind="graph", text=_GRAPH)]
    steps += [step("number", one) for one in asked if not one.choices and not one.in_words]
    steps += [step("conclusion", one) for one in asked if not one.choices and one.in_words]
    return Assignment(steps=[*steps[: _MOST_STEPS - 1], Step(kind="conclusion", text=_CONCLUSION)])


def worded(step: Step) -> str:
    """A step that no lesson wrote is put in the reader's language here, and any other by a page."""
    return say(step.text) if step.text in {_TABLE, _GRAPH, _CONCLUSION} else step.text


def _without_theory(spec: TableSpec) -> TableSpec:
    """Its curve would show the right answer."""
    columns = [column.model_copy(update={"theory": None}) for column in spec.columns]
    plot = spec.plot and spec.plot.model_copy(update={"theory": False})
    return spec.model_copy(update={"columns": columns, "plot": plot})
