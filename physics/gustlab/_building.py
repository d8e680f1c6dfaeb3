"""The part of `World` that adds and removes bodies, joints and forces."""

from collections.abc import Iterable, Mapping
from typing import Any

from gustlab._arguments import checked, checked_list, id_of
from gustlab._body import Body
from gustlab._force import Force
from gustlab._joint import Joint
from gustlab._parts.bodies import add_bodies, remove_bodies
from gustlab._parts.forces import add_forces, remove_force
from gustlab._parts.joints import add_joints, remove_joints
from gustlab._readings import Readings
from gustlab.model.bodies import BodySpec
from gustlab.model.forces.spec import ForceSpec
from gustlab.model.joints.spec import JointSpec


class Building(Readings):
    __slots__ = ()

    def add_body(self, spec: BodySpec | Mapping[str, Any] | None = None, /, **fields: Any) -> Body:
        """Add a body from scene fields, given by name or as a dict. `help(Body)` lists them.

        add_body(shape="disc", radius=0.1, position=(2, 8), mass=2)
        add_body(id="ramp", shape="box", size=(6, 0.2), position=(8, 2), angle=0.3, fixed=True)
        """
        part = checked(BodySpec, spec, fields, self._parts.scale)
        return self.body(*add_bodies(self._parts, [part]))

    def add_bodies(self, specs: Iterable[BodySpec | Mapping[str, Any]], /) -> list[Body]:
        """Add all of a list of bodies, or none. It is much faster than adding them one by one."""
        given, scale = enumerate(checked_list(specs, "bodies")), self._parts.scale
        valid = [checked(BodySpec, spec, {}, scale, f"bodies[{i}]") for i, spec in given]
        return list(map(self.body, add_bodies(self._parts, valid)))

    def remove_body(self, body: Body | str, /) -> None:
        """Remove a body, its joints and its forces."""
        self.remove_bodies([body])

    def remove_bodies(self, bodies: Iterable[Body | str], /) -> None:
        """Remove all of a list of bodies with their joints and forces, or none."""
        parts, names = self._parts, map(id_of, checked_list(bodies, "bodies"))
        gone = {int(parts.table["serial"][parts.body_row(name)]): name for name in names}
        remove_bodies(parts, gone.values())
        self._departed |= gone

    def add_joint(
        self, spec: JointSpec | Mapping[str, Any] | None = None, /, **fields: Any
    ) -> Joint:
        """Add a joint from scene fields, given by name or as a dict. `help(Joint)` lists them.

        add_joint(type="rod", a=bob, anchor_b=(8, 7))
        add_joint(type="spring", a="cart", b="post", stiffness=50)
        """
        part = checked(JointSpec, spec, fields, self._parts.scale)
        return self.joint(*add_joints(self._parts, [part]))

    def remove_joint(self, joint: Joint | str, /) -> None:
        """Remove a joint. Its bodies stay."""
        remove_joints(self._parts, [id_of(joint)])

    def add_force(
        self, spec: ForceSpec | Mapping[str, Any] | None = None, /, **fields: Any
    ) -> Force:
        """Add a force from scene fields, given by name or as a dict. `help(Force)` lists them.

        add_force(type="push", body=cart, force=(5, 0), schedule={"points": [(2, 1), (2, 0)]})
        add_force(type="liquid", level=3)
        """
        part = checked(ForceSpec, spec, fields, self._parts.scale)
        return self.force(*add_forces(self._parts, [part]))

    def remove_force(self, force: Force | str, /) -> None:
        """Remove one of the scene's forces."""
        remove_force(self._parts, id_of(force))
