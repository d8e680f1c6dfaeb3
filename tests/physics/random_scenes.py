"""Seeded random scenes within the stated limits. A failing seed rebuilds its scene exactly."""

import cmath
import math
import random

from benchmarks.parts import box, disc, heading, joint, pair, scene
from gustlab import World, limits


def _log_uniform(rng, low, high):
    return min(max(math.exp(rng.uniform(math.log(low), math.log(high))), low), high)


def _vector(rng, low, high):
    return _log_uniform(rng, low, high) * heading(rng.choice([0, 90, rng.uniform(0, 360)]))


def _body(rng, name, place, reach, **fields):
    """A disc or a box that lies within `reach` of its centre."""
    friction = rng.choice([0, rng.uniform(0, 1.2)])
    fields = {
        "angle": rng.choice([0, rng.uniform(-math.pi, math.pi)]),
        "bounciness": rng.choice([0, 1, rng.random()]),
        "friction": friction,
        "static_friction": friction * rng.choice([1, 1.5]),
        **fields,
    }
    if rng.random() < 0.5:
        return disc(name, place, max(reach, limits.MIN_LENGTH), **fields)
    diagonal = 2 * reach * heading(rng.uniform(5, 85))
    return box(name, place, *(max(side, limits.MIN_LENGTH) for side in pair(diagonal)), **fields)


def _local(body, point):
    return (point - complex(*body["position"])) * cmath.rect(1, -body["angle"])


def _relaxed_joint(rng, name, a, b):
    """A joint that the bodies already satisfy."""
    kind = rng.choice(["rod", "rope", "spring", "hinge", "slider", "weld"])
    fields = {}
    if kind in {"hinge", "slider", "weld"}:
        pin = (complex(*a["position"]) + complex(*b["position"])) / 2
        fields = {"anchor_a": _local(a, pin), "anchor_b": _local(b, pin)}
        fields |= {"axis": pair(_vector(rng, 1, 2))} if kind == "slider" else {}
    elif kind == "spring":
        mass = min(a["mass"], b["mass"])
        fields = {"stiffness": mass * _log_uniform(rng, 1, 1000), "damping": rng.choice([0, mass])}
    return joint(kind, a["id"], b["id"], id=name, **fields)


def spaced(seed, *, walls=True, g=None, joints=False, most=30, **material):
    """Moving bodies that start apart, with nothing but gravity to drive them."""
    rng = random.Random(seed)
    count, cell = rng.randint(2, most), _log_uniform(rng, 0.1, 10)
    columns = math.ceil(math.sqrt(count))
    spread, speed = rng.choice([1, 10, 1000]), cell * _log_uniform(rng, 0.1, 30)
    bodies = [
        _body(
            rng,
            str(i),
            cell * complex(i % columns + 0.5, i // columns + 0.5),
            cell * rng.uniform(0.1, 0.49),
            mass=_log_uniform(rng, 1, spread),
            velocity=_vector(rng, speed / 10, speed),
            angular_velocity=rng.uniform(-1, 1) * speed / cell,
            fixed=walls and i > 0 and rng.random() < 0.1,
            **material,
        )
        for i in range(count)
    ]
    for body in bodies:
        if body["fixed"]:
            body.update(velocity=(0, 0), angular_velocity=0)
    links = [
        _relaxed_joint(rng, f"joint {i}", bodies[i], bodies[i - 1])
        for i in range(count)
        if joints and i % columns and rng.random() < 0.5
    ]
    g = rng.choice([0, 1.62, 9.81]) if g is None else g
    return scene(*bodies, *links, g=g, walls=walls, size=(columns * cell,) * 2, sleep=seed % 2 == 0)


def _wild_joint(rng, name, bodies, side):
    a, b = (body["id"] for body in rng.sample(bodies, 2))
    length = _log_uniform(rng, limits.MIN_LENGTH, side)
    kind, fields = rng.choice(
        [
            ("rod", {"length": length}),
            ("rope", {"length": length}),
            (
                "spring",
                {
                    "length": length,
                    "stiffness": _log_uniform(rng, 0.1, 1e9),
                    "damping": rng.choice([0, _log_uniform(rng, 0.1, 1e6)]),
                },
            ),
            ("hinge", {}),
            ("weld", {"breaks_at": _log_uniform(rng, 0.1, 1e9)}),
            ("slider", {"axis": pair(_vector(rng, 1, 2)), "range": (-length, length)}),
            (
                "hinge",
                {
                    "motor_speed": rng.uniform(-100, 100),
                    "motor_torque": _log_uniform(rng, 0.1, 1e6),
                },
            ),
        ]
    )
    anchor = _vector(rng, 0.001, side / 4)
    return joint(kind, a, rng.choice([b, None]), id=name, anchor_a=anchor, **fields)


def wild(seed):
    """Any sizes, masses, speeds and forces, overlapping freely, with joints that may conflict."""
    rng = random.Random(seed)
    side = _log_uniform(rng, 0.5, limits.MAX_LENGTH)
    bodies = [
        _body(
            rng,
            str(i),
            side * complex(rng.uniform(0.05, 0.95), rng.uniform(0.05, 0.95)),
            _log_uniform(rng, limits.MIN_LENGTH, side / 4),
            mass=_log_uniform(rng, 1e-3, 1e6),
            velocity=_vector(rng, 0.01, limits.MAX_SPEED),
            angular_velocity=rng.choice([0, _log_uniform(rng, 0.1, limits.MAX_SPIN)]),
            force=rng.choice([0, 0, _vector(rng, 0.1, 1e4)]),
            life=rng.choice([None, None, None, rng.random()]),
            fixed=rng.random() < 0.15,
        )
        for i in range(rng.randint(2, 25))
    ]
    links = [_wild_joint(rng, f"joint {i}", bodies, side) for i in range(rng.choice([0, 0, 2, 8]))]
    return scene(
        *bodies,
        *links,
        walls=rng.random() < 0.8,
        size=(side, side),
        gravity=pair(_vector(rng, 0.1, limits.MAX_GRAVITY)),
        air={"density": rng.choice([0, 0, 1.2, 1000]), "velocity": pair(_vector(rng, 0.1, 100))},
        collisions=rng.choice(["impulse"] * 4 + ["toy"]),
    )


def _room_joint(rng, name, bodies):
    a = rng.choice(bodies)
    b = rng.choice([None, *(body for body in bodies if body is not a)])
    kind, here = rng.choice(["rod", "rope", "spring", "hinge"]), complex(*a["position"])
    fields = {}
    if b is None:
        fields["anchor_b"] = here + (0 if kind == "hinge" else _vector(rng, 0.1, 3))
    elif kind == "hinge":
        fields["anchor_b"] = (here - complex(*b["position"])) * heading(-math.degrees(b["angle"]))
    if kind == "hinge" and rng.random() < 0.5:
        fields["motor_speed"] = rng.uniform(-20, 20)
        fields["motor_torque"] = _log_uniform(rng, 0.1, 1000)
    if kind == "spring":
        fields["stiffness"] = _log_uniform(rng, 1, 1e4)
        fields["damping"] = rng.choice([0, _log_uniform(rng, 0.1, 100)])
    if kind != "hinge" and rng.random() < 0.3:
        fields["length"] = _log_uniform(rng, 0.1, 3)
    return joint(kind, a["id"], b and b["id"], id=name, **fields)


def play_in_a_room(seed):
    """Two seconds of what a pupil might build and do. Its joints may repeat, or conflict."""
    rng = random.Random(seed)
    bodies = [
        _body(
            rng,
            str(i),
            complex(rng.uniform(5, 11), rng.uniform(0.5, 5)),
            _log_uniform(rng, 0.03, 1),
            mass=_log_uniform(rng, 0.01, 100),
            velocity=rng.choice([0, _vector(rng, 0.1, 30)]),
            angular_velocity=rng.choice([0, 0, _log_uniform(rng, 0.1, 30)]),
            force=rng.choice([0, 0, 0, _vector(rng, 0.1, 100)]),
        )
        for i in range(rng.randint(1, 8))
    ]
    links = [_room_joint(rng, f"joint {i}", bodies) for i in range(rng.choice([0, 1, 2, 4]))]
    air = {"density": rng.choice([0, 0, 1.2, 1.2, 1000]), "velocity": rng.choice([(0, 0), (10, 0)])}
    world = World.from_scene(scene(*bodies, *links, walls=True, air=air))
    mode = rng.choice(["", "", "wind", "hand"])
    if mode == "hand":
        world.grab("hand", "0", world.body("0").position)
    for _ in range(6):
        if mode == "wind":
            world.wind = pair(_vector(rng, 1, 30))
        if mode == "hand":
            world.move_grab("hand", (rng.uniform(0, 16), rng.uniform(-1, 9)))
        world.step(20)
    return world


def linkage(seed, *, pinned):
    """Smooth, elastic bodies on a random tree of joints, with a few more that close loops."""
    rng = random.Random(seed)
    count, spread = rng.randint(2, 9), rng.choice([1, 10, 100])
    bodies = [
        _body(
            rng,
            str(i),
            complex(i % 3 + rng.uniform(-0.2, 0.2), i // 3 + rng.uniform(-0.2, 0.2)),
            rng.uniform(0.1, 0.25),
            mass=_log_uniform(rng, 1, spread),
            velocity=_vector(rng, 0.5, 5),
            bounciness=1,
            friction=0,
            static_friction=0,
        )
        for i in range(count)
    ]
    ends = [(bodies[i], rng.choice(bodies[:i])) for i in range(1, count)]
    links = []
    for a, b in ends + [rng.sample(bodies, 2) for _ in range(rng.randint(0, 2))]:
        kinds = ["rod", "spring", "hinge", "slider", "weld"]
        kind = rng.choice(kinds if len(links) < count - 1 else kinds[:2])
        fields = {"anchor_a": _vector(rng, 0.01, 0.1), "anchor_b": _vector(rng, 0.01, 0.1)}
        if kind in kinds[2:]:
            pin = (complex(*a["position"]) + complex(*b["position"])) / 2
            fields = {"anchor_a": _local(a, pin), "anchor_b": _local(b, pin)}
            fields |= {"axis": pair(_vector(rng, 1, 2))} if kind == "slider" else {}
        elif kind == "spring":
            fields["stiffness"] = _log_uniform(rng, 1, 3000)
        links.append(joint(kind, a["id"], b["id"], id=f"joint {len(links)}", **fields))
    if pinned:
        links.append(joint("rod", "0", anchor_b=-1 + 1j))
    world = World.from_scene(scene(*bodies, *links, g=9.81 if pinned else 0))
    world.step()  # in which the joints jerk the velocities into line
    return world.to_scene() | {"time": 0}


def mirrored(source):
    """Left for right. Discs and boxes are their own mirror images."""
    vectors = {"position", "velocity", "anchor_a", "anchor_b", "axis"}

    def flip(name, value):
        if value is None:
            return None
        if name in vectors:
            return [-value[0], value[1]]
        return -value if name in {"angle", "angular_velocity", "rest_angle"} else value

    return source | {
        kind: [{name: flip(name, value) for name, value in part.items()} for part in source[kind]]
        for kind in ("bodies", "joints")
    }


def moved(source, by):
    def shift(part, name):
        return part | {name: pair(complex(*part[name]) + by)}

    return source | {
        "bodies": [shift(body, "position") for body in source["bodies"]],
        "joints": [link if link["b"] else shift(link, "anchor_b") for link in source["joints"]],
    }
