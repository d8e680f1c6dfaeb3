"""What every part of a scene has in common."""

from collections import Counter
from collections.abc import Container, Iterable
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


def check_unique(ids: Iterable[str | None]) -> None:
    for name, count in Counter(filter(None, ids)).most_common(1):
        if count > 1:
            raise SceneError.because(
                "repeated_id", "the `id` '{id}' is used {count} times", id=name, count=count
            )


def check_named(field: str, body: str, bodies: Container[str]) -> None:
    if body not in bodies:
        raise SceneError.because(
            "no_such_body", "`{field}` names no body: '{id}'", field=field, id=body
        )
