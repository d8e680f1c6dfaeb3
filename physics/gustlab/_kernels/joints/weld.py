"""The weld: it makes two bodies move as one. Bodies that welds connect are a clump."""

from gustlab._kernels.joints.primitives import add_pin_rows, add_turn_row, rim_of
from gustlab._kernels.joints.state import WELD, Attachment, Joint, is_cut
from gustlab._kernels.lang.access import resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.rows import RIGID, Constraints, Stride


@kernel
def add_rows(
    out: Constraints, strides: Table[Stride], joint: Joint, attachments: Table[Attachment]
) -> None:
    ends = attachments[joint.first], attachments[joint.last]
    add_pin_rows(out, strides, ends)
    add_turn_row(out, strides, ends, RIGID, rim_of(strides, ends), joint.rest_angle)


@kernel
def find_clumps(
    clumps: Table[int], bodies: int, joints: Table[Joint], attachments: Table[Attachment]
) -> None:
    """Give each body the lowest row of its clump. Without any weld the table stays empty."""
    clumps.count = 0
    for joint in joints:
        if joint.type == WELD and not is_cut(joint, attachments):
            if clumps.count == 0:
                resize(clumps, bodies)
                for row in range(bodies):
                    clumps[row] = row
            a = _root(clumps, attachments[joint.first].body)
            b = _root(clumps, attachments[joint.last].body)
            clumps[max(a, b)] = min(a, b)
    for row in range(clumps.count):
        clumps[row] = clumps[clumps[row]]


@inline
def _root(clumps: Table[int], row: int) -> int:
    while clumps[row] != row:
        clumps[row] = clumps[clumps[row]]
        row = clumps[row]
    return row
