"""The single changes of which an edit is made."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictFloat, StringConstraints

from gustlab.model.scene import TUNING_SETTINGS

# Scene fields pass through as they came: the world validates them, and names what is wrong.
Fields = dict[str, Any]
_Id = Annotated[str, StringConstraints(max_length=200)]


class _Operation(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)


class Add(_Operation):
    op: Literal["add_body", "add_joint", "add_force"]
    fields: Fields


class Update(_Operation):
    op: Literal["update_body", "update_joint", "update_force"]
    id: _Id
    fields: Fields


class Remove(_Operation):
    op: Literal["remove_body", "remove_joint", "remove_force", "cut_joint"]
    id: _Id


class Duplicate(_Operation):
    op: Literal["duplicate"]
    ids: list[_Id] = Field(min_length=1, max_length=5000)
    offset: tuple[float, float]


class UpdateWorld(_Operation):
    op: Literal["update_world"]
    fields: Fields


class SetParameter(_Operation):
    op: Literal["set_parameter"]
    name: _Id
    value: StrictFloat


Operation = Annotated[
    Add | Update | Remove | Duplicate | UpdateWorld | SetParameter, Field(discriminator="op")
]


def is_tuning(edit: Operation) -> bool:
    """Whether it changes parameters or bindings."""
    if isinstance(edit, UpdateWorld):
        return not TUNING_SETTINGS.isdisjoint(edit.fields)
    return isinstance(edit, SetParameter)
