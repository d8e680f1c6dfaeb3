"""One run of a world: steps it, logs what is done to it, and goes back in it."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from gustlab import Collision, Interrupted, Removal, World
from gustlab.lesson import Channel
from gustlab_server.errors import Refusal
from gustlab_server.lab.history import History
from gustlab_server.lab.probes import source_of
from gustlab_server.lab.recorder import Recorder

Point = tuple[float, float]
Event = Collision | Removal
_T = TypeVar("_T")

_CALM: Point = (0.0, 0.0)
# Filling in a record replays this many body-steps at most, which takes a fraction of a second.
_BACKFILL_WORK = 60_000
_STEP_OVERHEAD = 20  # the fixed cost of a step, in bodies
_LONGEST_STRIDE = 2  # steps in one call


class Timeline:
    """Every change to the world passes through `act`, so that a replay gives the same bits."""

    def __init__(self, world: World, on_branch: Callable[[int], None]) -> None:
        """`on_branch(tick)` is called when the run goes on from an earlier tick."""
        self._on_branch = on_branch
        self._control = _CALM
        self._applied: Point | None = None
        self._unlogged_release = False
        self._replayed: World | None = None  # a copy, while a record is being filled in
        self.generation = 0
        self.changes = 0
        self.recorder = Recorder()
        self.restart(world)

    def restart(self, world: World) -> None:
        """Begin a new run with this world."""
        self.world = world
        self.history = History(world)
        self.last_tick = world.tick
        self.recorder.restart(world)
        self._past_hands: set[str] = set()
        self._jumped()

    @property
    def rewound(self) -> bool:
        return self.world.tick < self.last_tick

    def act(self, action: Callable[[World], _T], payload_bytes: int = 0) -> _T:
        """Apply and log a change. An action that raises must leave the world as it was."""
        result = action(self.world)
        self.go_on()
        self.history.log(self.world, action, payload_bytes)
        self.changes += 1
        return result

    def go_on(self) -> None:
        """Make the present tick the latest."""
        tick = self.world.tick
        if self.rewound:
            self.history.forget_after(tick)
            self.recorder.forget_after(tick)
            self.last_tick = tick
            self._on_branch(tick)
        if self._unlogged_release:
            self._unlogged_release = False
            self.history.note(tick, partial(_release, list(self._past_hands)))

    def advance(self, steps: int, collisions: int) -> list[Event]:
        self.go_on()
        self.blow(self._control)
        world, events = self.world, list[Event]()
        while steps > 0:
            longest = 1 if self.recorder.is_active else _LONGEST_STRIDE
            stride = min(steps, longest, self.history.next_keyframe_tick - world.tick)
            try:
                world.step(stride)
            finally:  # the steps before one that is broken off stand
                self._catch_up()
            events += world.events(limit=collisions)
            steps -= stride
        return _strongest(events, collisions)

    def interrupt(self) -> None:
        """From another thread: break off whatever the engine is doing for this run."""
        (self.world if self._replayed is None else self._replayed).interrupt()

    def seek(self, tick: int) -> None:
        before = self.world.snapshot()
        try:
            self.history.rewind(self.world, min(max(tick, self.history.first_tick), self.last_tick))
        except (Interrupted, Refusal):  # a half-made jump must be neither shown nor saved
            self.world.restore(before)
            raise
        # The people who were holding bodies then are not holding them now.
        _release(self._past_hands, self.world)
        self._jumped()

    def blow(self, control: Point) -> Point:
        """Set the wind. Looking at the past leaves it waiting, or a stray gust would end that."""
        self._control = control
        if control != self._applied and not self.rewound:
            self._capped = self.act(lambda world: world.blow(control))
            self._applied = control
        return self._capped

    def refresh_wind(self) -> None:
        """Apply the control again at the next chance, as its meaning has changed."""
        self._applied = None

    def grab(self, hand: str, action: Callable[[World], object]) -> None:
        self.act(action)
        self.hands.add(hand)
        self._past_hands.add(hand)

    def watch(self, channels: Iterable[Channel]) -> None:
        """Record these from now on, and as far back as a short replay reaches."""
        sources = [source_of(channel) for channel in channels]
        self.recorder.ask(sources, self.last_tick)
        new = self.recorder.missing(sources, self.world)
        if not new:
            return
        reach = _BACKFILL_WORK // (len(self.world) + _STEP_OVERHEAD)
        first = self.history.keyframe_from(self.last_tick - reach)
        if first is None and not self.rewound:
            self.recorder.begin(new, self.world)
            return
        world = self._replayed = self.world.copy()
        try:
            past = Recorder()
            self.history.rewind(world, self.last_tick if first is None else first)
            past.begin(new, world)
            for _ in self.history.replay(world, self.last_tick):
                past.record(world)
        finally:
            self._replayed = None
        self.recorder.adopt(past)

    def _catch_up(self) -> None:
        world = self.world
        if world.tick > self.last_tick:
            self.recorder.record(world)
            self.last_tick = world.tick
            self.changes += 1
            if self.last_tick >= self.history.next_keyframe_tick:
                self.history.add_keyframe(world)
                self.recorder.forget_old(self.last_tick)

    def _jumped(self) -> None:
        self.generation += 1
        self.changes += 1
        self.hands: set[str] = set()
        self._capped = _CALM
        self._applied = None
        self._unlogged_release = bool(self._past_hands)


def _release(hands: Iterable[str], world: World) -> None:
    for hand in sorted(hands):
        world.release(hand)


def _strongest(events: list[Event], most: int) -> list[Event]:
    """All removals and the strongest collisions, in time order."""
    hits = [event for event in events if isinstance(event, Collision)]
    if len(hits) <= most:
        return events
    hits.sort(key=lambda hit: -hit.impulse)
    removals = [event for event in events if isinstance(event, Removal)]
    return sorted([*removals, *hits[:most]], key=lambda event: event.time)
