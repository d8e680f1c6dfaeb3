"""What was measured of a run that cannot be replayed, so that its graphs outlast a restart."""

from array import array
from dataclasses import replace
from math import inf

from msgspec import convert, to_builtins

from gustlab._probes import Source
from gustlab._results import Collision, Passage
from gustlab._world import World
from gustlab.lab.hits import Hits
from gustlab.lab.operations import Fields
from gustlab.lab.run import Run
from gustlab.lab.track import Track

MOST_VALUES = 2**17  # a megabyte: nine minutes of four channels
_MOST_DISTURBANCES = 100  # of the first, and as many of the latest


def stored(run: Run) -> Fields:
    """The records of the lesson's channels and the hosts', the hits, and the gates' passages."""
    tracks = {source: run.recorder.tracks[source] for source in run.wanted.prized()}
    disturbances = run.disturbances.tolist()
    del disturbances[_MOST_DISTURBANCES:-_MOST_DISTURBANCES]
    return {
        "tracks": [(s, track.stored(MOST_VALUES // len(tracks))) for s, track in tracks.items()],
        "hits": to_builtins(run.hits.all()),
        "whole_until": None if run.hits.is_whole else run.hits.whole_until,
        "disturbances": disturbances,
        "passages": to_builtins(run.world._passages),
    }


def restore_passages(world: World, kept: Fields) -> None:
    """Into the world that a run begins with, which has not stepped: those up to its time."""
    world._passages = tuple(
        p if p.end is not None and p.end <= world.time else replace(p, end=None, distance=None)
        for p in convert(kept.get("passages", ()), list[Passage])
        if p.start < world.time
    )


def restore(run: Run, kept: Fields) -> None:
    """Into a run that has been taken up, and ends no later than the stored one did."""
    tracks = {convert(s, Source): Track.from_stored(*track) for s, track in kept["tracks"]}
    run.wanted.favour(tracks)
    run.wanted.ask(list(tracks))
    run.recorder.follow(run.wanted.all(), run.last_tick)
    run.recorder.tracks.update({s: tracks[s] for s in tracks.keys() & run.recorder.tracks.keys()})
    run.recorder.forget_after(run.last_tick)
    whole_until = inf if kept["whole_until"] is None else kept["whole_until"]
    run.hits = Hits(convert(kept["hits"], list[Collision]), whole_until)
    run.hits.forget_after(run.last_tick * run.world.scale.step)
    run.disturbances = array("q", (t for t in kept["disturbances"] if t <= run.last_tick))
