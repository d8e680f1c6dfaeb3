"""Generated names and colours, so that nobody types anything about themselves."""

import colorsys
import random
from collections.abc import Collection

ADJECTIVES = (
    "Agile", "Bold", "Brave", "Breezy", "Bright", "Brisk", "Calm", "Clever", "Cosmic", "Curious",
    "Daring", "Eager", "Gentle", "Jolly", "Keen", "Lively", "Lucky", "Merry", "Mighty", "Nimble",
    "Noble", "Plucky", "Rapid", "Steady", "Sunny", "Swift", "Witty", "Zesty",
)  # fmt: skip
ANIMALS = (
    "Alpaca", "Badger", "Bison", "Condor", "Crane", "Dolphin", "Eagle", "Falcon", "Finch", "Gecko",
    "Heron", "Ibex", "Jaguar", "Kestrel", "Koala", "Lemur", "Lynx", "Marten", "Narwhal", "Ocelot",
    "Orca", "Osprey", "Otter", "Owl", "Panda", "Penguin", "Puffin", "Raven", "Robin", "Tiger",
    "Toucan", "Wolf", "Wombat", "Wren", "Yak", "Zebra",
)  # fmt: skip

# Okabe and Ito's colours stay apart under colour blindness. A class needs more than seven.
_FIRST_COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#f0e442")
_GOLDEN_TURN = 0.381966  # keeps each new hue far from all earlier ones
_LIGHTNESS = (0.42, 0.56, 0.68)


def new_name(taken: Collection[str]) -> str:
    """A name that is not taken, with an animal of its own while there are any left."""
    used = {name.rpartition(" ")[2] for name in taken}
    animals = [animal for animal in ANIMALS if animal not in used] or ANIMALS
    while True:
        name = f"{random.choice(ADJECTIVES)} {random.choice(animals)}"
        if name not in taken:
            return name


def color_of(index: int) -> str:
    if index < len(_FIRST_COLORS):
        return _FIRST_COLORS[index]
    lightness = _LIGHTNESS[index % len(_LIGHTNESS)]
    channels = colorsys.hls_to_rgb(index * _GOLDEN_TURN % 1, lightness, 0.7)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)
