"""What the host allows."""

from typing import Literal

from pydantic import BaseModel

from gustlab_server.errors import Refusal, t
from gustlab_server.limits import DEFAULT_QUOTA
from gustlab_server.room.people import Person

Right = Literal["wind", "spawn", "grab", "edit", "copy"]

_SWITCHED_OFF: dict[Right, str] = {
    "wind": t("The host has switched off blowing."),
    "spawn": t("The host has switched off adding bodies."),
    "grab": t("The host has switched off grabbing."),
    "edit": t("The host has switched off editing."),
    "copy": t("The host has switched off private copies."),
}


class Rules(BaseModel):
    allow: dict[Right, bool] = {
        "wind": True,
        "spawn": True,
        "grab": False,
        "edit": False,
        "copy": True,
    }
    quota: int = DEFAULT_QUOTA
    frozen: bool = False
    locked: bool = False
    teams: bool = False

    def permits(self, person: Person, right: Right) -> bool:
        is_free = person.is_pupil and not self.frozen and not person.removed
        return person.host or (is_free and self.allow[right])

    def require(self, person: Person, right: Right) -> None:
        if self.permits(person, right):
            return
        if person.display:
            raise Refusal("forbidden", "display_only", "A display only shows the room.")
        if self.frozen:
            raise Refusal("forbidden", "frozen", "The host has frozen the room.")
        raise Refusal(
            "forbidden", "switched_off", "{cause}", cause=_SWITCHED_OFF[right], right=right
        )

    def quota_of(self, person: Person) -> int | None:
        return None if person.host else self.quota
