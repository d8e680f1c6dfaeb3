"""A run: the scene that it began from, and a log of what people did to it."""

import hashlib
import time
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import reduce

from gustlab._errors import Interrupted
from gustlab._fields import Vector
from gustlab._probes import Film, Source
from gustlab._results import Collision, JointRemoval, Removal
from gustlab._snapshot import Snapshot
from gustlab._world import World
from gustlab.lab.actions import CHANGES, Action, apply, disturbs
from gustlab.lab.history import History
from gustlab.lab.hits import WINDOW_TICKS, Hits, strongest
from gustlab.lab.layout import Layout, Patch
from gustlab.lab.operations import Fields
from gustlab.lab.recorder import Recorder, Wanted
from gustlab.lab.track import Track
from gustlab.limits import STEPS_PER_SECOND

Event = Collision | Removal | JointRemoval

_CALM: Vector = (0.0, 0.0)


class Run:
    """It owns the world. Every change to that is logged, so that a replay gives the same bits."""

    def __init__(self, world: World, start: Layout) -> None:
        self.wanted = Wanted()
        self.document: Fields = {}  # the set-up's texts and sliders, which time leaves alone
        self.generation = 0  # rises when the world jumps
        self.lineage = 0  # rises when anything that has happened is discarded
        self.changes = 0
        self.advances = 0  # those of the changes that were steps
        self.seconds = 0.0  # of the processor, that all steps so far have taken
        self.replayed: World | None = None  # a copy that is going over the past
        self._is_thrifty = False
        self._control = _CALM
        self._blown: tuple[Vector, int] | None = None  # the control, and the world's revision
        self._let_go: list[str] = []  # hands whose release is not yet in the log
        self._shown: Layout | None = None  # a set-up that is showing as time zero
        self.restart(world, start)

    def restart(self, world: World, start: Layout) -> None:
        """Begin anew with this world, which was built from `start`."""
        self.world = world
        self._begin(start, world.snapshot())
        self._jumped()

    def resume(self, start: Layout | None, keyframe: Snapshot) -> None:
        """The same from a keyframe, which other runs may share. It can stand in for `start`."""
        self.world.restore(keyframe)
        self._begin(start, keyframe)
        self._jumped()

    def start(self) -> Layout:
        """The scene that it began from. Its history must be whole."""
        if self._start is not None:
            return self._start
        world = World()
        world.restore(self.history.first_keyframe)
        return Layout.of(world)

    def economise(self) -> None:
        """Keep fewer keyframes, in this run and all later ones."""
        self._is_thrifty = True
        self.history.economise()

    @property
    def rewound(self) -> bool:
        return self.world._parts.memory.tick < self.last_tick

    def digest(self) -> str:
        """Of the state at the last tick."""
        if self.rewound:
            return self._last_digest
        world, digest = self.world, hashlib.sha256(repr(self.world.ids).encode())
        for column in (world.positions, world.angles, world.velocities, world.angular_velocities):
            digest.update(column.tobytes())
        return digest.hexdigest()

    def interrupt(self) -> None:
        (self.world if self.replayed is None else self.replayed).interrupt()

    # Going on

    def advance(self, steps: int, collisions: int, film: Film | None = None) -> list[Event]:
        """Returns all removals and that many of the strongest collisions."""
        if self.rewound or self._let_go:
            self.go_on()
        self.blow(self._control)
        events = self._step_to(self.last_tick + steps, collisions, film)
        if not events:
            return events
        hits = strongest([event for event in events if isinstance(event, Collision)], collisions)
        removals = [event for event in events if not isinstance(event, Collision)]
        return sorted([*removals, *hits], key=lambda event: event.time)

    def go_on(self, change: Callable[[], Action | None] = lambda: None) -> None:
        """Make the present tick the last, with a change. If that raises, nothing has changed."""
        world, tick, before = self.world, self.world.tick, None
        pending: list[Action] = [(tick, "release", hand) for hand in self._let_go]
        if self.rewound:
            before = world.snapshot()
            pending += self._catching_up()
        started = time.thread_time()
        try:
            for action in pending:
                apply(world, action)
            if self.rewound:
                self._relabel()
            made = change()
        except BaseException:
            if before is not None:
                world.restore(before)
            raise
        if before is not None:
            self._branch(before)
        self._let_go = []
        for action in filter(None, [*pending, made]):
            self._log(action)
        self.history.spend(time.thread_time() - started)
        self.history.keep_up(world)

    def act(self, kind: str, *values: object) -> None:
        def change() -> Action:
            apply(self.world, action := (self.world.tick, kind, *values))
            return action

        self.go_on(change)

    def blow(self, control: Vector) -> Vector:
        """Set the wind. Looking at the past leaves it waiting, or a stray gust would end that."""
        world, self._control = self.world, control
        if (control, world.revision) != self._blown and not self.rewound:
            self._blown, before = (control, world.revision), (world.wind, world.gust)
            self._capped = world._blow(control)
            if before != (world.wind, world.gust):
                self.go_on(lambda: (world.tick, "blow", *control))
        return self._capped

    def replay(self, actions: Iterable[Action], last_tick: int, most_seconds: float) -> None:
        """Do again what an earlier run from the same start did, unless it takes too long."""
        for action in [*actions, None]:
            tick = last_tick if action is None else action[0]
            while self.world.tick < tick:
                self._step_to(min(tick, self.world.tick + WINDOW_TICKS), 0)
                if self.history.seconds > most_seconds:
                    raise Interrupted("the replay takes too long")
            if action is not None:
                self.act(*action[1:])
        self._relabel()
        self._jumped()

    # Looking back

    def seek(self, tick: int) -> None:
        self._leave_the_end()
        before = self.world.snapshot()
        try:
            self.history.rewind(self.world, min(max(tick, self.history.first_tick), self.last_tick))
        except Interrupted:  # a half-made jump must be neither shown nor saved
            self.world.restore(before)
            raise
        self._relabel()
        self._jumped()

    def show(self, world: World, start: Layout) -> None:
        """Show this as time zero. The run is still there, and going on from here replaces it."""
        self._leave_the_end()
        self.world.restore(world.snapshot())
        self._jumped()
        self._shown = start

    def record(self, sources: list[Source], seconds: float) -> Recorder:
        """Record these from now on, and as far back as a replay of so many seconds reaches."""
        recorder = self.recorder
        self.wanted.ask(sources)
        recorder.follow(self.wanted.all(), self.last_tick)
        short = self.short_of_past(sources, seconds)
        for source, track in (self._past_of(short, seconds).tracks if short else {}).items():
            if track.first_tick <= recorder.tracks[source].first_tick:
                recorder.revisions += len(recorder.tracks[source].values) > 1
                recorder.tracks[source] = track
            recorder.tracks[source].reach = seconds
        if not self.rewound:
            recorder.refresh(self.world)
        return recorder

    def short_of_past(self, sources: list[Source], seconds: float) -> list[Source]:
        """Those whose records such a replay might lengthen."""
        first, tracks = self.history.first_tick, self.recorder.tracks
        return [
            source
            for source in sources
            if (track := tracks.get(source) or Track(self.last_tick)).first_tick > first
            and track.reach < seconds
        ]

    def disturbed_at(self, before_tick: int) -> int | None:
        """The last tick before this one at which somebody blew, held or changed anything."""
        count = bisect_left(self.disturbances, before_tick)
        return self.disturbances[count - 1] if count else None

    def _begin(self, start: Layout | None, keyframe: Snapshot) -> None:
        self._start, self.first_parameters = start, self.world.parameters
        self.first_totals = self.world._totals() if keyframe.tick else None
        self.first_tick = self.last_tick = keyframe.tick
        self.history = History(keyframe)
        if self._is_thrifty:
            self.history.economise()
        self.recorder = Recorder(self.wanted.all(), keyframe.tick)
        self.hits = Hits(whole_until=0.0) if keyframe.tick else Hits()
        self.lineage += 1
        self.is_edited = False  # since the last step
        self._is_disturbed = False  # by such an edit
        self.disturbances = array("q")  # their ticks, in order
        self._winds = (_CALM, _CALM)  # those of the last step
        self._shown = None
        self._last_digest = ""

    def _step_to(self, tick: int, collisions: int, film: Film | None = None) -> list[Event]:
        world, memory, events = self.world, self.world._parts.memory, list[Event]()
        while (first := memory.tick) < tick:
            started = time.thread_time()
            try:
                self.recorder.step(world, min(tick - first, STEPS_PER_SECOND), film)
            finally:  # the steps before one that is broken off stand
                self.seconds += (spent := time.thread_time() - started)
                if (last := memory.tick) > first:
                    self.history.spend(spent)
                    events += world._removals
                    if memory.count("collisions"):
                        events += self.hits.take_from(world, collisions)
                    self._note_steps(first, last)
        return events

    def _note_steps(self, first: int, last: int) -> None:
        world = self.world
        winds = world._wind, world._gust
        if self.hands:
            self.disturbances.extend((first, last))
        elif self._is_disturbed or winds != self._winds:
            self.disturbances.append(first)
        self._winds, self.last_tick = winds, last
        self.is_edited = self._is_disturbed = False
        self.changes += 1
        self.advances += 1
        if last >= self.history.next_look:
            self.history.keep_up(world)

    @property
    def hands(self) -> list[str]:
        return self.world._parts.hands()

    def _log(self, action: Action) -> None:
        self.history.log(action)
        self.changes += 1
        self.recorder.is_stale |= action[0] == 0
        if action[1] in CHANGES:
            self.is_edited = self.recorder.is_stale = True
            self._is_disturbed |= disturbs(action) and action[0] > 0

    def _catching_up(self) -> list[Action]:
        """What was built in the part that is discarded stays built, so it is done again now."""
        tick = self.world.tick
        later = [] if self._shown else self.history.actions_after(tick)
        patches = [Patch(**action[4]) for action in later if action[1] in CHANGES and action[4]]
        patch = reduce(Patch.then, patches, Patch())
        return [(tick, "adapt", vars(patch), patch.is_physical, vars(patch))] if patch else []

    def _branch(self, keyframe: Snapshot) -> None:
        tick = keyframe.tick
        if self._shown is not None:
            self._begin(self._shown, keyframe)
            return
        self.history.forget_after(tick)
        self.recorder.forget_after(tick)
        self.hits.forget_after(self.world.time)
        del self.disturbances[bisect_left(self.disturbances, tick) :]
        self._is_disturbed = any(a[0] == tick > 0 and disturbs(a) for a in self.history.actions())
        self._winds, self.last_tick = (self.world.wind, self.world.gust), tick
        self.lineage += 1

    def _leave_the_end(self) -> None:
        if not self.rewound:
            self.recorder.refresh(self.world)
            self._last_digest = self.digest()

    def _past_of(self, sources: list[Source], seconds: float) -> Recorder:
        keyframe, actions = self.history.latest(seconds)
        world = self.replayed = World()
        try:
            world.restore(keyframe)
            past = Recorder(sources, world.tick)
            for action in actions:
                if action[0] > world.tick:
                    past.step(world, action[0] - world.tick)
                apply(world, action)
                past.is_stale |= action[1] in CHANGES
            while world.tick < self.last_tick:  # in parts, as a call notes only so many collisions
                past.step(world, min(self.last_tick - world.tick, WINDOW_TICKS * 60))
            past.refresh(world)
        finally:
            self.replayed = None
        return past

    def _relabel(self) -> None:
        self.world._configure(self.document)

    def _jumped(self) -> None:
        """The people who were holding bodies then are not holding them now."""
        self._let_go = self.hands
        for hand in self._let_go:
            self.world.release(hand)
        self._shown = None
        self._blown = None
        self._capped = _CALM
        self.generation += 1
        self.changes += 1
