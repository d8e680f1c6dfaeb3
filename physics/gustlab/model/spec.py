"""What every part of a scene has in common."""

from typing import Any

from pydantic import BaseModel, ConfigDict

from gustlab._errors import SceneError


class Spec(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    def to_dict(self) -> dict[str, Any]:
        """This part of a scene as plain JSON values."""
        return self.model_dump(mode="json")

    def _refuse(self, owner: str, *names: str) -> None:
        for name in names:
            if getattr(self, name) is not None:
                raise SceneError.because(
                    "foreign_field", "a {kind} has no `{name}`", kind=owner, name=name
                )
