"""The limit on the bodies, and on the joints, of one room."""

from gustlab._errors import GustlabError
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
