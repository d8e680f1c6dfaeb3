"""Formulas give what a calculator gives, and nothing else."""

import math
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gustlab import SceneError
from gustlab.formula import as_name, parse

VALUES = {"x": 3, "lambda": 2, "μ": 0.5, "v0": 4, "länge": 7, "Min": 1}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 + 2*3 - 4/8", 6.5),
        ("8/4/2 - 1 - 1", -1),
        ("-x^2", -9),
        ("2^3^2", 512),
        ("2**-1", 0.5),
        ("= 2 × π · √(x² + 4²) ÷ 10", math.pi),
        ("−x\u00a0– 10⁻¹", -3.1),
        ("lambda*µ + v₀ + länge + Min", 13),
        ("SIN(radians(30)) + log(100) + ln(exp(2))", 4.5),
        ("0,5*x + sqrt(2,25) + .5e1", 8),
        ("max(1,5) + min(x; 2; 9) + max((0,5), 0)", 7.5),
        ("min(1,5; 2) + max(0,25; min(0,1); 0,5)", 2),
        ("round(2.5) + sign(-x) + atan2(0, 1) + abs(-1)", 3),
    ],
)
def test_a_formula_as_people_type_it(text, expected):
    assert parse(text).evaluate(VALUES) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("", 1, "ends too early"),
        ("2 * * 3", 5, "expected a number"),
        ("2x", 2, "such as `*`"),
        ("x(1 + 2)", 2, "such as `*`"),
        ("(1 + (2)", 1, "never closed"),
        ("1 + 2)", 6, "unexpected `)`"),
        ("1 + lamda", 5, "did you mean `lambda`"),
        ("sqr(2)", 1, "did you mean `sqrt`"),
        ("sin 30", 1, "needs brackets"),
        ("max(1)", 1, "two values"),
        ("max(1, 2; 3)", 6, "unexpected `,`"),
        ("1,200*x", 1, "1200 or 1.200"),
        ("1/(x - 3)", 2, "division by zero"),
        ("2*sqrt(-x)", 3, "no finite value for -3"),
        ("(-8)^0.5", 5, "no finite value"),
        ("9^9^9^9", 4, "no finite value"),
        ("1e999", 1, "too large"),
        ("(" * 99 + "1" + ")" * 99, 33, "within each other"),
        ("__import__('os')", 1, "unknown name"),
        ("x.real", 2, "unexpected `.`"),
    ],
)
def test_an_error_points_at_the_place(text, place, words):
    with pytest.raises(SceneError) as caught:
        parse(text).evaluate(VALUES)
    assert words in str(caught.value)
    assert caught.value.values["place"] == place


def test_limits_and_names():
    assert parse("+".join("x" * 150)).evaluate(VALUES) == 450
    with pytest.raises(SceneError, match="300 characters"):
        parse("1+" * 10**6)
    assert parse("sin(a)*b/pi").names == {"a", "b"}
    assert [as_name(n) for n in ("µ", "sin", "2a", "a b", "T²")] == ["μ", None, None, None, None]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"x0 9.,e+-*/^()²⁻√½٣", "max(", "exp(", "floor(", "1e308"])))
def test_any_text_gives_a_finite_number_or_an_error(pieces):
    with suppress(SceneError):
        assert math.isfinite(parse("".join(pieces)).evaluate(VALUES))
