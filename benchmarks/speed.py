"""Time per step on large scenes, beside Box2D 3 and Pymunk."""

from collections.abc import Sequence
from functools import partial

from benchmarks.engines.box2d import Box2D
from benchmarks.engines.chipmunk import Pymunk
from benchmarks.engines.ours import Gustlab
from benchmarks.engines.simulation import Engine, Simulation
from benchmarks.options import Options
from benchmarks.parts import Fields
from benchmarks.report import print_table, verdict
from benchmarks.scenes import WORKLOADS, Workload
from benchmarks.timing import race

NOTE = """\
Milliseconds per 1/60 s step on one thread, sleep off. The engines take turns on the same scene;
a figure is the mean over a run, and the median of {runs}. The ratio is Gustlab's time over the
faster peer's. Box2D takes four substeps, with no bounce threshold in the gas; Pymunk takes one
step of ten iterations, with its tree or its spatial hash, whichever is faster. Handing the wind
to the peers, a Python loop, is not timed. Results are for Gustlab / Box2D / Pymunk."""

GAS_ENERGY_DRIFT = 1e-4


def _quality(name: str, scene: Fields, sims: Sequence[Simulation]) -> tuple[str, bool]:
    """What each engine made of the scene, and whether Gustlab's result is good enough to count."""
    if name.startswith("pyramid"):
        top = scene["bodies"][-1]
        sags = [abs(sim[top["id"]].position - complex(*top["position"])) for sim in sims]
        return f"top moved {' / '.join(f'{sag:.3f}' for sag in sags)} m", sags[0] <= sags[1]
    if name.startswith("gas"):
        start = Gustlab(scene).energy()
        drifts = [sim.energy() / start - 1 for sim in sims]
        return f"energy {' / '.join(f'{drift:+.3%}' for drift in drifts)}", abs(
            drifts[0]
        ) <= GAS_ENERGY_DRIFT
    width, height = scene["size"]
    places = [[sim[body].position for body in sim.free] for sim in sims]
    heights = " / ".join(f"{sum(row).imag / len(row):.2f}" for row in places)
    inside = all(0 < place.real < width and 0 < place.imag < height for place in places[0])
    return f"mean height {heights} m" + ("" if inside else "; Gustlab lost a body"), inside


def _row(name: str, load: Workload, options: Options) -> list[object]:
    scene = load.build()
    box2d = partial(Box2D, always_bounce=name.startswith("gas"))
    engines: list[Engine] = [Gustlab, box2d, Pymunk, partial(Pymunk, spatial_hash=True)]
    seconds, sims = race(
        lambda: [engine(scene) for engine in engines],
        steps=load.steps,
        runs=options.runs,
        warm_up=load.warm_up,
        wind=load.wind,
    )
    seconds[2:] = [min(seconds[2:])]
    ratio = seconds[0] / min(seconds[1:])
    result, sound = _quality(name, scene, sims[:3])
    times = [f"{1e3 * each:.2f}" for each in seconds]
    return [
        name,
        *times,
        f"{ratio:.2f}",
        f"≤ {load.target}",
        verdict(sound and ratio <= load.target),
        result,
    ]


def main(options: Options) -> None:
    rows = [_row(name, load, options) for name, load in WORKLOADS.items() if options.wants(name)]
    header = ["Scene", "Gustlab", "Box2D 3", "Pymunk", "Ratio", "Target", "", "Result"]
    print_table("Engine speed", header, rows, NOTE.format(runs=options.runs))
