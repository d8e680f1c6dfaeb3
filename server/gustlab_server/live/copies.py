"""Private copies of a class's scene, and calling their pupils back."""

import asyncio
import itertools
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakKeyDictionary

from msgspec import json

from gustlab import GustlabError
from gustlab.lab import Origin
from gustlab_server.errors import Refusal
from gustlab_server.lab import RoomLab
from gustlab_server.limits import COPIES_PER_SEAT
from gustlab_server.live.live_room import LiveRoom
from gustlab_server.live.registry import Registry
from gustlab_server.rate import Buckets
from gustlab_server.room.bench import Bench, Trial, set_slider
from gustlab_server.room.experiments import ClassExperiment
from gustlab_server.room.people import Person
from gustlab_server.room.state import ClassState, Parent
from gustlab_server.room.withheld import for_pupils, without_theory
from gustlab_server.store import StoreError
from gustlab_server.wire import Json

WATCH_SECONDS = 0.25
# A class that runs on another node, or is not in memory, is read from the store less often.
WATCHES_PER_READ = 8


@dataclass
class _Latest:
    """What a class's last copy was made from."""

    making: asyncio.Lock = field(default_factory=asyncio.Lock)
    origin: Origin | None = None
    changes: int = 0  # of the class's run by then
    hides_theory: bool = False


def _state_of_copy(source: LiveRoom, person: Person) -> ClassState:
    room = source.room
    parent = Parent(code=room.code, call_backs=room.state.call_backs, person=person.id)
    return ClassState(personal=True, parent=parent, untouched=True)


class Copies:
    def __init__(self, registry: Registry, max_bodies: int) -> None:
        self._max_bodies = max_bodies
        self._registry = registry
        self._made = Buckets(COPIES_PER_SEAT)
        self._latest: WeakKeyDictionary[LiveRoom, _Latest] = WeakKeyDictionary()

    async def make(self, source: LiveRoom, person: Person) -> Json:
        """Give a person a room of their own with the present scene, and the reply that opens it."""
        room = source.room
        if room.state.personal:
            raise Refusal("forbidden", "already_private", "This room is a private one already.")
        room.rules.require(person, "copy")
        self._count(person)
        state = _state_of_copy(source, person)
        host_key = state.roster.new_host_key()
        origin = await self._origin(source, person)
        build = partial(
            RoomLab.from_origin, origin, paused=room.lab.paused, max_bodies=self._max_bodies
        )
        copy = await self._registry.create_copy(build, state)
        person.away = not person.host
        room.touch()
        return {"type": "copied", "code": copy.room.code, "host_key": host_key}

    async def make_bench(self, person: Person, experiment: ClassExperiment) -> Json:
        """The same for a class experiment. Its pupil stays in the class."""
        self._count(person)
        plan, parameter = experiment.plan, experiment.plan.vary.parameter or ""
        bench = Bench(
            secret=experiment.secret, person=person.id, parameter=parameter, read=plan.read
        )

        def build() -> RoomLab:
            scene = plan.bench_scene(json.decode(experiment.setup))
            lab = RoomLab(scene, max_bodies=self._max_bodies)
            if (value := experiment.value_of(person)) is not None:
                set_slider(lab, parameter, value)
            lab.stop_at = plan.seconds
            return lab

        return await self._open(build, ClassState(personal=True, bench=bench, untouched=True))

    async def repeat(
        self, source: LiveRoom, host: Person, experiment: ClassExperiment, trial: Trial
    ) -> Json:
        """The same, with the run that gave a point."""
        self._count(host)

        def build() -> RoomLab:
            lab = RoomLab(json.decode(experiment.setup), max_bodies=self._max_bodies)
            trial.repeat(lab, experiment.plan.vary.parameter or "")
            return lab

        return await self._open(build, _state_of_copy(source, host))

    async def _origin(self, source: LiveRoom, person: Person) -> Origin:
        """No older than the request. All who ask while one is being made share the next."""
        lab, tables, wanted = source.room.lab, source.room.tables, source.room.lab.run.changes
        async with (latest := self._latest.setdefault(source, _Latest())).making:
            hides_theory = tables.hides_theory and not person.host
            if latest.origin and latest.changes >= wanted and latest.hides_theory == hides_theory:
                return latest.origin
            changes, stored, specs = await source.guard.visit(
                lambda: (lab.run.changes, lab.checkpoint(with_past=False), lab.body_specs())
            )
            hides_theory = tables.hides_theory and not person.host  # an experiment may have begun
            for part in ("scene", "start"):
                scene = for_pupils(stored[part])
                stored[part] = without_theory(scene) if hides_theory else scene
            origin = await self._registry.prepare_copy(partial(Origin.of, stored, specs))
            latest.origin, latest.changes, latest.hides_theory = origin, changes, hides_theory
            return origin

    async def _open(self, build: Callable[[], RoomLab], state: ClassState) -> Json:
        host_key = state.roster.new_host_key()
        # Its words could quote a hidden value.
        try:
            copy = await self._registry.create_copy(build, state)
        except GustlabError:
            raise Refusal(
                "invalid", "unfit_value", "The experiment cannot be run with this value."
            ) from None
        return {"type": "copied", "code": copy.room.code, "host_key": host_key}

    def _count(self, person: Person) -> None:
        if not self._made.take(person.seat, time.monotonic()):
            raise Refusal(
                "rate_limited", "too_many_copies", "You have made many copies. Wait a few seconds."
            )

    async def watch(self) -> None:
        """For ever, tell each occupied copy when its class has called back or removed its pupil."""
        for turn in itertools.count():
            await asyncio.sleep(WATCH_SECONDS)
            await self._tell(may_read=turn % WATCHES_PER_READ == 0)

    async def _tell(self, *, may_read: bool) -> None:
        classes: dict[str, ClassState | None] = {}
        for live in list(self._registry.rooms.values()):
            room, parent = live.room, live.room.state.parent
            if parent is None:
                continue
            if room.called_back and len(live.audience) == 0:
                room.called_back = False  # whoever returns to it hears what holds then
                room.touch()
            elif not room.called_back and len(live.audience) > 0:
                if parent.code not in classes:
                    classes[parent.code] = await self._class(parent.code, may_read=may_read)
                state = classes[parent.code]
                pupil = state and state.roster.people.get(parent.person or 0)
                if pupil and pupil.removed:  # the class's page then says so
                    room.called_back = True
                    room.touch()
                elif state is not None and state.call_backs > parent.call_backs:
                    if state.rules.allow["copy"]:  # that call is over
                        parent.call_backs = state.call_backs
                    else:
                        room.called_back = True
                    room.touch()

    async def _class(self, code: str, *, may_read: bool) -> ClassState | None:
        """A class's state, if that is known now."""
        with suppress(StoreError, Refusal):
            if may_read or self._registry.running(code) is not None:
                return await self._registry.state_of(code)
        return None
