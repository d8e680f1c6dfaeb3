"""Which Pythons can work. The Makefile runs this file, so old ones must be able to read it."""

import platform
import sys

OLDEST = 11
NEWEST = 15
NEWEST_ON_INTEL_MAC = 13  # Numba has no wheels for later ones there


def require_supported() -> None:
    """End the process with one sentence, unless this Python can run Gustlab."""
    intel_mac = (platform.system(), platform.machine()) == ("Darwin", "x86_64")
    newest, where = (NEWEST_ON_INTEL_MAC, " on an Intel Mac") if intel_mac else (NEWEST, "")
    major, minor = sys.version_info[:2]
    if not (3, OLDEST) <= (major, minor) <= (3, newest):
        sys.exit(f"Gustlab needs Python 3.{OLDEST} to 3.{newest}{where}, not {major}.{minor}.")


if __name__ == "__main__":
    require_supported()
