"""Codes and tolerances that several kernels share."""

from gustlab import limits

STEP = limits.STEP
NONE = -1
"""The end of a linked list, or no row."""

# The first rows of the body table: a shapeless anchor for joints to the world, then the walls.
GROUND = 0
FIRST_WALL = 1
FIRST_BODY = 5

# A contact's normal joins two points, or stands on a face of one of its bodies and turns with it.
ROUND, FACE_OF_A, FACE_OF_B = range(3)

PART_BITS = 24
"""A pair of convex parts is named by a's number, shifted this far, plus b's."""

TOUCH = 2e-5
"""m. Bodies this close are touching. It shifts an impact by less than a measurement shows."""
CLING = 1e-4
"""m. A contact that carries a load lasts up to this gap, so that drift cannot make it rattle."""
GRAZE = 2e-4
"""m. Faces that share less than this pass each other, so that no box trips over a seam."""
PAST = 1e-6
"""m: far enough past the end of a face that rounding cannot put a body back on it."""
LONGEST_MOVE = 0.4
"""Of a body's thickness. An overlap moves it this far in a step: too little to pass through."""
NEGLIGIBLE = 0.02
"""Of a body's thickness: an overlap or a move of 1% of its width, which a crowd may overlook."""
HOP_SPEED = 0.02
"""m/s. A slower rebound (20 µm high on Earth) does not leave a surface that it is pressed onto."""
STILL_SPEED = 1e-5
"""m/s. Slower than this is the direct solver's rounding, not an approach or a slip."""
CALM_SPEED = 0.05
"""m/s. The bodies of a crowd that are slower only settle: it is less than 1 mm in a step."""
SLOP = 1e-6
"""m. A misfit of a joint, or a whole vibration, that is smaller than this is left as it is."""
LIFE_SLACK = 1e-9
"""s. A life that is counted down step by step ends this near to where it should."""
