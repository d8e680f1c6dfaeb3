"""Starting a class experiment, and taking it through its stages."""

from msgspec import json

from gustlab import parse_scene
from gustlab.lesson import Lesson, TablePlot, TableSpec
from gustlab_server.errors import Refusal
from gustlab_server.room import experiment_commands as c
from gustlab_server.room.bench import experiment_in
from gustlab_server.room.experiment_plan import Plan
from gustlab_server.room.experiments import ClassExperiment
from gustlab_server.room.room import Room
from gustlab_server.room.withheld import without_questions


def carry_out(room: Room, command: c.ExperimentChange) -> None:
    if isinstance(command, c.StartExperiment):
        _start(room, command)
    else:
        experiment = require_experiment(room)
        changes = command.model_dump(exclude={"type", "ref"}, exclude_none=True)
        for name, value in changes.items():
            setattr(experiment, name, value)
        room.tables.experiments.note_change(experiment)
    room.touch()


def require_experiment(room: Room) -> ClassExperiment:
    if (experiment := room.tables.experiment) is None or room.state.personal:
        raise Refusal("not_found", "no_experiment", "No class experiment is up.")
    return experiment


def _start(room: Room, command: c.StartExperiment) -> None:
    if room.state.personal:
        raise Refusal("forbidden", "no_class", "A class experiment needs a class’s room.")
    lesson, tables = room.lab.lesson or Lesson(), room.tables
    chosen = {"table": command.spec, "experiment": command.experiment}
    lesson = lesson.model_copy(update={name: one for name, one in chosen.items() if one})
    setup = without_questions(room.lab.start_scene() | {"lesson": lesson.model_dump(mode="json")})
    plan = Plan.of(parse_scene(setup), choose=command.choose, read=command.read)
    tables.experiments.check_space(encoded := json.encode(setup))
    table = tables.fresh(_first_spec(experiment_in(lesson)[0], plan, as_sketched=command.sketch))
    stage: c.Stage = "sketch" if command.sketch else "measure"
    experiment = ClassExperiment(table=table.id, plan=plan, stage=stage, setup=encoded)
    if not plan.choose:
        experiment.deal([pupil for pupil in room.roster.pupils() if pupil.online])
    tables.show(table)
    tables.experiments.add(experiment)


def _first_spec(spec: TableSpec, plan: Plan, *, as_sketched: bool) -> TableSpec:
    """The axes that make a straight line would give the sketch away."""
    plain = TablePlot(x=plan.vary.name, y=plan.find.name)
    plot = plain if as_sketched or spec.plot is None else spec.plot
    title = spec.title or plan.title[:100] or None
    return spec.model_copy(
        update={"title": title, "plot": plot.model_copy(update={"theory": False})}
    )
