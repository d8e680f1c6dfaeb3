"""Where the `gustlab` command begins."""

from gustlab_server import pythons


def main() -> None:
    pythons.require_supported()
    from gustlab_server import cli  # noqa: PLC0415 - on another Python its imports would fail

    cli.main()


if __name__ == "__main__":
    main()
