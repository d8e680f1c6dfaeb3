"""The version of the installed product."""

from importlib.metadata import PackageNotFoundError, version


def product_version() -> str:
    try:
        return version("gustlab")
    except PackageNotFoundError:  # run from a checkout that was never installed
        return "unknown"
