"""Ranges and defaults of the scene format, in SI units at scale 1."""

from typing import Final

STEPS_PER_SECOND: Final = 60
STEP: Final = 1 / STEPS_PER_SECOND

MIN_LENGTH: Final = 0.005
MAX_LENGTH: Final = 1000.0
MIN_MASS: Final = 1e-30
MAX_MASS: Final = 1e36
MIN_INERTIA: Final = 1e-36
MAX_INERTIA: Final = 1e42
"""kg·m²: beyond that of any body with a mass and lengths in range."""
MAX_SCALE: Final = 1e21
"""Of a scene's length and time, and the reciprocal of the least: from a nucleus to a galaxy."""
MAX_VERTICES: Final = 128
MAX_TRACK_POINTS: Final = 1000
MAX_CROSSINGS: Final = 1000
"""Places at which one track crosses or touches itself."""
MAX_BODIES: Final = 50_000
MAX_JOINTS: Final = 50_000
MAX_SCENE_BYTES: Final = 8 * 1024 * 1024
MAX_ID_LENGTH: Final = 64
MAX_TEXT_LENGTH: Final = 200

MAX_SPEED: Final = 1000.0
"""m/s, for a speed that a command sets. A run may get faster, and its scene still loads."""
MAX_STATE: Final = 1e12
"""Bound on stored coordinates, angles and velocities: keeps their squares far from overflow."""
MAX_DISTANCE: Final = 1e6
"""m from the origin, beyond which a free body in an open world is removed."""

MAX_GRAVITY: Final = 1000.0
MAX_FORCE: Final = 1e39
MAX_FRICTION: Final = 100.0
MAX_AIR_DENSITY: Final = 20_000.0
MAX_LIQUID_DENSITY: Final = 1e6
MAX_VOLUME: Final = MAX_LENGTH**3
MAX_DRAG_AREA: Final = 1e7
MAX_STIFFNESS: Final = 1e39
MAX_SPIN: Final = 1000.0
MAX_LIFE: Final = 1e9
MAX_TIME: Final = 1e12
MAX_SUBSTEPS: Final = 20_000
"""In one step: enough for a vibration of 36,000 rad/s. Faster motion stops the run."""
MAX_GRAVITATION: Final = 1e9
MAX_FORCES: Final = 1000
MAX_SCHEDULE_POINTS: Final = 1000
MAX_FACTOR: Final = 1e6
"""Of a schedule."""
MIN_FREQUENCY: Final = 1e-9
MAX_FREQUENCY: Final = 5000.0
"""Hz, of a schedule's sine: about as fast as `MAX_SUBSTEPS` can follow."""
MAX_STOPS: Final = 64
"""Eyes and wheels of one rope."""
MAX_GATES: Final = 32
MAX_PASSAGES: Final = 10_000
"""That the light gates of one run time."""
MAX_COLLISIONS: Final = 4_000_000
"""That one call of `step` records: 200 MB of them."""

DENSITY: Final = 10.0
"""kg/m², for a body that gives no mass."""
DEPTH: Final = 0.02
"""m, times the area, for a body that gives no volume. By default it is half as dense as water."""
DEFAULT_MASS_RANGE: Final = (0.001, 1e6)
"""kg, within which such a body is kept. It follows the scale as an area does."""
DEFAULT_BOUNCINESS: Final = 0.5
DEFAULT_FRICTION: Final = 0.3
TOY_SPEED_CAP: Final = 30.0
"""m/s. Toy collisions make energy from nothing, so that mode alone has a cap."""
