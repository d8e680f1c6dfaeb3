"""What the package promises is listed in fixtures/public-names.txt.

A release may add lines to that file. It may not remove or change one, but for a wider limit.
"""

import dataclasses
import inspect
import pkgutil
import re
from pathlib import Path
from typing import Literal, get_args, get_origin

import pytest
from pydantic import BaseModel

import gustlab
from gustlab import Body, Joint, World, lesson, limits

PROMISED = Path(__file__).parent / "fixtures" / "public-names.txt"
MANUAL = Path(__file__).parents[2] / "docs" / "python-api.md"


def parameters(function):
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return str(inspect.Signature(bare))


def choices(annotation):
    if get_origin(annotation) is Literal:
        return [str(choice) for choice in get_args(annotation)]
    return [choice for inner in get_args(annotation) for choice in choices(inner)]


def members(kind):
    """The public attributes that the class has from Gustlab, and not from pydantic or tuple."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("gustlab")]
    names = {name for base in ours for name in vars(base)}
    return sorted(name for name in names if not name.startswith(("_", "model_")))


def describe_class(name, kind):
    yield name
    fields = getattr(kind, "_fields", ())
    if fields:
        yield f"{name} is the tuple {', '.join(fields)}"
    if dataclasses.is_dataclass(kind):
        fields = [each.name for each in dataclasses.fields(kind) if not each.name.startswith("_")]
        yield from (f"{name}.{field}" for field in fields)
    for field, info in kind.model_fields.items() if issubclass(kind, BaseModel) else ():
        plain = not (info.is_required() or isinstance(info.default, BaseModel))
        yield f"{name}.{field}" + (f" = {info.default!r}" if plain else "")
        yield from (f"{name}.{field} may be {choice}" for choice in choices(info.annotation))
    for member in (member for member in members(kind) if member not in fields):
        value = getattr(kind, member)
        yield f"{name}.{member}" + (parameters(value) if callable(value) else "")


def describe(name, value):
    if inspect.isclass(value) and not get_origin(value):
        yield from describe_class(name, value)
    elif inspect.isfunction(value):
        yield name + parameters(value)
    else:
        yield f"{name} = {value:.9g}" if isinstance(value, int | float) else name


def public_names():
    for name in gustlab.__all__:
        yield from describe(name, getattr(gustlab, name))
    for name in lesson.__all__:
        if name not in gustlab.__all__:
            yield from describe(f"lesson.{name}", getattr(lesson, name))
    for kind, quantities in lesson.QUANTITIES.items():
        yield from (f"lesson.QUANTITIES[{kind!r}] has {quantity}" for quantity in quantities)
    for name in filter(re.compile("[A-Z_]+[A-Z]").fullmatch, vars(limits)):
        yield from describe(f"limits.{name}", getattr(limits, name))


def test_the_public_names_are_those_promised():
    assert set(public_names()) == set(PROMISED.read_text("utf-8").splitlines())


def test_every_other_module_is_private():
    modules = {module.name for module in pkgutil.iter_modules(gustlab.__path__)}
    assert {name for name in modules if not name.startswith("_")} == {"lesson", "limits"}


@pytest.mark.parametrize("kind", [World, Body, Joint])
def test_help_explains_every_member(kind):
    assert [name for name in members(kind) if not getattr(kind, name).__doc__] == []


def test_the_manual_names_everything():
    words = set(re.findall(r"\w+", MANUAL.read_text("utf-8")))
    scene_fields = {*gustlab.BodySpec.model_fields, *gustlab.JointSpec.model_fields}
    names = {*gustlab.__all__, *lesson.__all__, *members(World), *members(Body), *members(Joint)}
    assert names - words - scene_fields == set()
