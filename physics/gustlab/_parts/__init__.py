"""A world's bodies, joints and forces: their specs, and the kernels' rows that must match them.

`Parts` finds them. The other files each change or read one kind.
"""

from gustlab._parts.index import Parts
from gustlab._parts.roster import Hand, Roster

__all__ = ["Hand", "Parts", "Roster"]
