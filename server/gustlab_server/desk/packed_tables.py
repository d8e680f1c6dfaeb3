"""A room's tables and class experiments, as they leave a server and come to one."""

from collections.abc import Callable

from msgspec import json

from gustlab import parse_scene
from gustlab_server.desk.packed import PackedExperiment, PackedTable
from gustlab_server.room.experiment_plan import Plan
from gustlab_server.room.experiments import ClassExperiment, Point, Sketch
from gustlab_server.room.tables import Tables
from gustlab_server.room.withheld import downloadable
from gustlab_server.wire import Json

_UNSEATED = {"experiment": "", "seat": ""}


def pack_tables(tables: Tables) -> list[PackedTable]:
    return [
        PackedTable(
            spec=one.spec,
            rows=[*one.rows.values()],
            showing=one is tables.current,
            experiment=(own := tables.experiments.of_table(one.id)) and _pack(own),
        )
        for one in reversed(tables.all())
    ]


def _pack(experiment: ClassExperiment) -> PackedExperiment:
    return PackedExperiment(
        scene=downloadable(json.decode(experiment.setup), is_host=True),
        choose=experiment.plan.choose,
        read=experiment.plan.read,
        stage=experiment.stage,
        sketches_shown=experiment.sketches_shown,
        points=[point.model_copy(update=_UNSEATED) for point in experiment.points.values()],
        sketches=[sketch.model_copy(update=_UNSEATED) for sketch in experiment.sketches],
    )


def unpack_tables(packed: list[PackedTable], checked: Callable[[Json, str], Json]) -> Tables:
    """`checked` refuses a scene that this server cannot run, in the name of a field."""
    tables = Tables({})
    for one in packed:
        table = tables.fresh(one.spec).with_rows(one.rows)
        if (given := one.experiment) is not None:
            setup = checked(given.scene, "tables")
            experiment = ClassExperiment(
                table=table.id,
                plan=Plan.of(parse_scene(setup), choose=given.choose, read=given.read),
                stage=given.stage,
                sketches_shown=given.sketches_shown,
                setup=json.encode(setup),
            )
            tables.experiments.add(experiment)
            handed_in: list[Point | Sketch] = [*given.points, *given.sketches]
            for work in handed_in:
                own = work.model_copy(update={"experiment": experiment.id, "seat": ""})
                tables.experiments.put(experiment, own)
        tables.show(table)
        if not one.showing:
            tables.put_away()
    return tables
