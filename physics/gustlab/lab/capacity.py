"""A room's limits: on its bodies and joints, and on the speeds that a command may set."""

from gustlab import limits
from gustlab._body import Body
from gustlab._errors import GustlabError, SceneError, out_of_range
from gustlab.lab.operations import Fields
from gustlab.model.scale import Scale
from gustlab.model.scene import Scene


class TooManyError(GustlabError):
    """A room's limit on bodies or joints would be passed."""


def check_room_for(count: int, most: int, what: str = "bodies") -> None:
    if count <= most:
        return
    because, values = TooManyError.because, {"most": most, "count": count}
    if what == "bodies":
        raise because(
            "too_many_bodies",
            "a room holds at most {most:,} bodies, and this would make {count:,}",
            **values,
        )
    raise because(
        "too_many_joints",
        "a room holds at most {most:,} joints, and this would make {count:,}",
        **values,
    )


def check_fits(scene: Scene, most: int) -> None:
    check_room_for(len(scene.bodies), most)
    check_room_for(len(scene.joints), most, "joints")


def check_speeds(body: Body, given: Fields, scale: Scale) -> None:
    """Only those that a command has just set: a run may have taken the others past the limit."""
    fastest = limits.MAX_SPEED * scale.of("m/s")
    if "velocity" in given and body.speed > fastest:
        raise SceneError.because(
            "too_fast",
            "expected 0 to {high:g} {unit}, got {got:g}",
            high=fastest,
            unit="m/s",
            got=body.speed,
        ).at("velocity")
    spin, most = body.angular_velocity, limits.MAX_SPIN * scale.of("rad/s")
    if "angular_velocity" in given and abs(spin) > most:
        raise out_of_range(-most, most, "rad/s", spin).at("angular_velocity")
