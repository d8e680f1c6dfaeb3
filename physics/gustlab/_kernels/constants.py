"""Codes and tolerances that several kernels share."""

from gustlab import limits

STEP = limits.STEP
NONE = -1
"""The end of a linked list, or no row."""

# The first rows of the body table: a shapeless anchor for joints to the world, then the walls.
GROUND = 0
FIRST_WALL = 1
FIRST_BODY = 5

ROD, ROPE, SPRING, HINGE, HAND = range(5)
# A contact's normal joins two points, or stands on a face of one of its bodies and turns with it.
ROUND, FACE_OF_A, FACE_OF_B, WORLD_AXIS = range(4)

PART_BITS = 16
"""A pair of convex parts is named by a's number, shifted this far, plus b's."""

TOUCH = 2e-5
"""m. Bodies this close are touching. It shifts an impact by less than a measurement shows."""
CLING = 1e-4
"""m. A contact that carries a load lasts up to this gap, so that drift cannot make it rattle."""
GRAZE = 2e-4
"""m. Faces that share less than this pass each other, so that no box trips over a seam."""
LONGEST_MOVE = 0.4
"""Of a body's thickness. An overlap moves it this far in a step: too little to pass through."""
HOP_SPEED = 0.02
"""m/s. A slower rebound (20 µm high on Earth) does not leave a surface that it is pressed onto."""
STILL_SPEED = 1e-5
"""m/s. Slower than this is the direct solver's rounding, not an approach or a slip."""

HAND_RATE = 15.0
"""1/s. A grabbed point closes the distance to the pointer at this rate."""
HAND_STRENGTH = 200.0
"""m/s². The most that a hand accelerates the body it holds, so that it cannot crush a scene."""
HAND_GRIP = 1.0
"""m/s². Times mass and reach, the friction torque that stops a held body from swinging for ever."""
