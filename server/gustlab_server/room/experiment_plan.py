"""What a class experiment asks of pupils, as it follows from a set-up whose lesson names it."""

from typing import Self

from pydantic import BaseModel

from gustlab import Scene
from gustlab.lab import InstrumentKind, constants_of, readings_of
from gustlab.lesson import TableColumn
from gustlab_server.errors import Refusal
from gustlab_server.limits import LONGEST_TRIAL
from gustlab_server.room.bench import experiment_in
from gustlab_server.room.dealing import Span
from gustlab_server.room.taking import check_no_secrets
from gustlab_server.room.withheld import without_theory
from gustlab_server.wire import Json

_TIMED_BY_HAND = {"period", "when"}
# All else of a lesson is for the whole page, and may hold answers.
_FOR_BENCHES = ("instruments", "readouts", "digits", "energy_zero", "table", "experiment")


class Plan(BaseModel):
    title: str
    vary: TableColumn
    find: TableColumn
    span: Span
    seconds: float | None  # None if pupils time the run, for as long as they like
    choose: bool
    read: bool
    instruments: list[InstrumentKind]
    constants: dict[str, float]
    hidden: dict[str, float]

    @classmethod
    def of(cls, scene: Scene, *, choose: bool, read: bool) -> Self:
        spec, experiment = experiment_in(scene.lesson)
        columns = {one.name: one.model_copy(update={"theory": None}) for one in spec.columns}
        vary, find = columns.get(experiment.vary), columns.get(experiment.find)
        sliders = {p.name: p for p in scene.parameters if not p.hidden and p.min < p.max}
        if vary is None or (slider := sliders.get(vary.parameter or "")) is None:
            raise Refusal(
                "invalid",
                "nothing_to_vary",
                "`{name}` must be the column of a slider that pupils can see.",
                name=experiment.vary,
            )
        readings = readings_of(scene)
        if find is None or find.parameter or (find.reading and find.reading not in readings):
            raise Refusal(
                "invalid",
                "nothing_to_find",
                "`{name}` must be a column that is measured, or read off an instrument here.",
                name=experiment.find,
            )
        if read and find.formula:
            raise Refusal(
                "invalid",
                "formula_to_read",
                "{name} is worked out from other columns, so pupils cannot read it.",
                name=find.title,
            )
        if experiment.seconds > LONGEST_TRIAL * scene.scale.time:
            raise Refusal(
                "invalid",
                "long_trial",
                "A run may take {most} s to watch at most.",
                most=LONGEST_TRIAL,
            )
        check_no_secrets(spec, scene)
        is_by_hand = bool(find.reading and readings[find.reading].needs_hand)
        read = read or is_by_hand or not (find.is_measured or find.formula)
        used = [readings[one.reading] for one in spec.columns if one.reading in readings]
        kinds = {one.instrument for one in used} - {"masses"}  # the slider hangs those
        if not read:
            kinds -= {"rule", "stopwatch"}
        elif find.measure and find.measure.take in _TIMED_BY_HAND:
            kinds.add("stopwatch")
        constants = constants_of(scene)
        # The host of a sealed scene is a pupil, to whom no hidden value is ever shown.
        known = constants_of(scene, hidden=not scene.sealed)
        return cls(
            title=scene.title,
            vary=vary,
            find=find,
            span=Span(min=slider.min, max=slider.max, step=slider.step),
            seconds=None if "stopwatch" in kinds else max(experiment.seconds, scene.scale.step),
            choose=choose,
            read=read,
            instruments=sorted(kinds),
            constants=constants,
            hidden={name: value for name, value in known.items() if name not in constants},
        )

    @property
    def sketch_edges(self) -> tuple[float, float]:
        """From zero, so that "in proportion" can be drawn, unless that leaves the range no room."""
        low, high = self.span.min, self.span.max
        return 0.0 if 0 < low <= high / 2 else low, high

    def bench_scene(self, setup: Json) -> Json:
        whole = without_theory(setup)["lesson"]
        lesson = {name: whole[name] for name in _FOR_BENCHES if name in whole}
        out = lesson.get("instruments", {})
        if "stopwatch" in self.instruments and not out.get("stopwatch"):
            lesson["instruments"] = out | {"stopwatch": {}}
        return setup | {"lesson": lesson, "sealed": True, "paused": True}
