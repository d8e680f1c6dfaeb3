"""Filling a table's row from a run. Everyone in a room sees its table, so no row holds a secret."""

from collections.abc import Mapping

from gustlab import Settings
from gustlab.lab import LARGEST, Measured, Reading, Row, Secrets, readings_of
from gustlab.lesson import TableColumn, TableSpec
from gustlab_server.errors import Refusal
from gustlab_server.lab import RoomLab
from gustlab_server.room.withheld import check_channels


def take_row(
    lab: RoomLab,
    spec: TableSpec,
    readings: Mapping[str, float | None] | None,
    typed: Mapping[str, float] = {},
) -> Row:
    """`readings` are what a person has read off the instruments, in SI, or None to read them here.

    What is `typed`, in its column's unit, takes the place of that column's source.
    """
    columns = [one for one in spec.columns if one.parameter or one.is_measured or one.name in typed]
    if not columns:
        raise Refusal(
            "invalid",
            "nothing_to_take",
            "No column takes its value from the run. Add one that does, or type a row.",
        )
    settings, shown = lab.world.settings, dict[str, Reading]()
    check_no_secrets(spec, settings)
    if any(one.reading for one in columns):
        shown = readings_of(settings, lab.read_instruments(), lab.world)
    if readings is None:
        readings = {name: reading.value for name, reading in shown.items()}
    own = {one.name: shown[one.reading] for one in columns if one.reading in shown}
    found = {
        one.name: Measured(typed[one.name])
        if one.name in typed
        else _take(lab, one, readings, own.get(one.name))
        for one in columns
    }
    # The first column is what was set, such as the mass on a hanger.
    awaited = [one for one in columns if not one.parameter and one is not spec.columns[0]]
    if all(found[one.name].value is None for one in awaited or columns):
        raise no_reading(lab, (awaited or columns)[0])
    if not all(one.name in own and own[one.name].is_of_present for one in awaited):
        for one in columns:
            if one.parameter and found[one.name].value is not None:
                _require_unchanged(lab, one.parameter, one.title)
    values = {name: one.value for name, one in found.items() if one.value is not None}
    return Row(
        values=values,
        resolutions={
            one.name: min(resolution / one.size, LARGEST)
            for one in columns
            if one.name in own.keys() & values and (resolution := own[one.name].resolution)
        },
        disturbed=any(one.note == "disturbed" for one in found.values()),
    )


def check_no_secrets(spec: TableSpec, settings: Settings) -> None:
    measures = [one.measure for one in spec.columns if one.measure]
    check_channels(Secrets.of(settings), [c for m in measures for c in (m, m.against) if c])


def no_reading(lab: RoomLab, column: TableColumn) -> Refusal:
    if column.measure and lab.run.last_tick:
        return Refusal(
            "invalid",
            "not_in_this_run",
            "So far this run gives no reading for {name}. It may need longer, or another value.",
            name=column.title,
        )
    return Refusal(
        "invalid",
        "no_reading",
        "There is no reading for {name} yet. Run the experiment first.",
        name=column.title,
    )


def _require_unchanged(lab: RoomLab, parameter: str, title: str) -> None:
    if lab.has_retuned(parameter):
        raise Refusal(
            "invalid",
            "retuned",
            "{name} has changed during this run. Reset and run again for a row.",
            name=title,
        )


def _take(
    lab: RoomLab, column: TableColumn, readings: Mapping[str, float | None], own: Reading | None
) -> Measured:
    if column.parameter is not None:
        shown = (p for p in lab.world.settings.parameters if not p.hidden)
        return Measured(next((p.value for p in shown if p.name == column.parameter), None))
    if column.measure is not None:
        value, note = lab.measure(column.measure)
    else:
        is_spoiled = own and own.is_timed and lab.run.disturbed_at(lab.world.tick) is not None
        value, note = readings.get(column.reading or ""), "disturbed" if is_spoiled else None
    is_sound = value is not None and abs(value / column.size) <= LARGEST
    return Measured(value / column.size if is_sound and value is not None else None, note)
