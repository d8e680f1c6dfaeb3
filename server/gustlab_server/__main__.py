"""Where the `gustlab` command begins."""

import gc

from gustlab_server import pythons

# Imports, checkpoints and messages make many objects and few cycles, so look for these seldom.
COLLECTION_THRESHOLD = 20_000


def main() -> None:
    pythons.require_supported()
    gc.set_threshold(COLLECTION_THRESHOLD)
    from gustlab_server import cli  # noqa: PLC0415 - on another Python its imports would fail

    gc.freeze()  # what the imports made lives until the end, which need not search it either
    cli.main()


if __name__ == "__main__":
    main()
