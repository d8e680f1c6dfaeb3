"""Formulas, such as `2*pi*sqrt(length/g)`. They are parsed into arithmetic, never run as code.

sum     = product {("+" | "-") product}
product = signed {("*" | "/") signed}
signed  = ("+" | "-") signed | power
power   = value ["^" signed]
value   = number | name | function "(" sum {"," sum} ")" | "(" sum ")"
"""

import math
import operator
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from gustlab._errors import SceneError, nearest

MAX_CHARACTERS = 300
MAX_DEPTH = 32  # of brackets, signs and powers within each other


class _Function(NamedTuple):
    call: Callable[..., float]
    least: int = 1
    most: int = 1


def _round(value: float) -> float:
    """Halves go away from zero, as at school."""
    return math.copysign(math.floor(abs(value) + 0.5), value)


_OF_ONE = "sin cos tan asin acos atan sinh cosh tanh sqrt cbrt exp log10 radians degrees floor ceil"
_FUNCTIONS = {name: _Function(getattr(math, name)) for name in _OF_ONE.split()} | {
    "ln": _Function(math.log),
    "log": _Function(math.log10),  # as on a calculator and in a spreadsheet
    "abs": _Function(abs),
    "round": _Function(_round),
    "sign": _Function(lambda value: (value > 0) - (value < 0)),
    "atan2": _Function(math.atan2, 2, 2),
    "hypot": _Function(math.hypot, 2, 2),
    "min": _Function(min, 2, MAX_CHARACTERS),
    "max": _Function(max, 2, MAX_CHARACTERS),
}
_OPERATORS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
}
RESERVED = frozenset({*_FUNCTIONS, "pi", "π"})
"""The names that a formula already has."""

# As a word processor or a phone writes them. Each is one character, so that places stay true.
_SIGNS = str.maketrans("−–×·⋅∙÷（），", "--****/(),")
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_NAME = re.compile(rf"[^\W\d{_RAISED}][^\W{_RAISED}]*")
_NUMBER = re.compile(r"(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_COMMA_NUMBER = re.compile(r"\d+,\d+([eE][-+]?\d+)?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")
_EXPONENT = re.compile(f"⁻?[{_RAISED}]+")


class _Apply(NamedTuple):
    call: Callable[..., float]
    operands: int
    sign: str
    place: int


class _Name(NamedTuple):
    name: str
    place: int


@dataclass(frozen=True)
class Formula:
    """From `parse`. Its errors are `SceneError`s whose `place` counts characters from 1."""

    text: str
    names: frozenset[str]
    _steps: tuple[float | _Name | _Apply, ...]  # in postfix order

    def check_names(self, known: Collection[str]) -> None:
        for step in self._steps:
            if isinstance(step, _Name) and step.name not in known:
                raise _unknown(step, [*known, "pi"])

    def evaluate(self, values: Mapping[str, float]) -> float:
        """Always a finite number."""
        self.check_names(values)
        stack: list[float] = []
        for step in self._steps:
            if isinstance(step, _Apply):
                stack[-step.operands :] = [_applied(step, stack[-step.operands :])]
            else:
                stack.append(float(values[step.name]) if isinstance(step, _Name) else step)
        return stack[0] + 0.0


def parse(text: str) -> Formula:
    if len(text) > MAX_CHARACTERS:
        raise SceneError.because(
            "long_formula",
            "a formula may have {most} characters at most, and this has {got}",
            most=MAX_CHARACTERS,
            got=len(text),
        )
    return _parsed(text)


def as_name(text: str) -> str | None:
    """The name that a formula knows this text by, if it can be one. Micro is mu, for example."""
    name = unicodedata.normalize("NFKC", text)
    return name if _NAME.fullmatch(text) and name not in RESERVED else None


@lru_cache(maxsize=1024)
def _parsed(text: str) -> Formula:
    steps = tuple(_Parser(text).all())
    return Formula(text, frozenset(s.name for s in steps if isinstance(s, _Name)), steps)


def _applied(step: _Apply, operands: list[float]) -> float:
    try:
        if math.isfinite(result := float(step.call(*operands))):
            return result
    except ZeroDivisionError:
        raise SceneError.because(
            "division_by_zero", "division by zero at character {place}", place=step.place
        ) from None
    except (ValueError, OverflowError):
        pass
    raise SceneError.because(
        "no_value",
        "`{sign}` at character {place} has no finite value for {got}",
        sign=step.sign,
        place=step.place,
        got=", ".join(f"{operand:g}" for operand in operands),
    )


def _unknown(step: _Name, known: Collection[str]) -> SceneError:
    return SceneError.because(
        "unknown_name",
        "unknown name `{name}` at character {place} (did you mean `{meant}`?)",
        name=step.name[:40],
        place=step.place,
        meant=nearest(step.name, known),
    )


class _Parser:
    def __init__(self, text: str) -> None:
        self._text, self._at = text.translate(_SIGNS), 0
        self._steps: list[float | _Name | _Apply] = []
        self._depth = 0
        self._in_list = False  # of values between commas, which are then no decimal marks

    def all(self) -> list[float | _Name | _Apply]:
        self._take("=")
        self._sum()
        if self._next():
            raise self._misplaced()
        return self._steps

    def _next(self) -> str:
        """The next character that is no space, or none at the end."""
        self._at = len(self._text) - len(self._text[self._at :].lstrip())
        return self._text[self._at : self._at + 1]

    def _take(self, *signs: str) -> str | None:
        self._next()
        sign = next((sign for sign in signs if self._text.startswith(sign, self._at)), None)
        self._at += len(sign or "")
        return sign

    def _match(self, pattern: re.Pattern[str]) -> str | None:
        self._next()
        found = pattern.match(self._text, self._at)
        self._at = found.end() if found else self._at
        return found[0] if found else None

    def _operate(self, sign: str, read_operand: Callable[[], None]) -> None:
        place = self._at
        read_operand()
        self._steps.append(_Apply(_OPERATORS[sign], 2, sign, place))

    def _sum(self) -> None:
        self._product()
        while sign := self._take("+", "-"):
            self._operate(sign, self._product)

    def _product(self) -> None:
        self._signed()
        while sign := self._take("*", "/"):
            self._operate(sign, self._signed)

    def _signed(self) -> None:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise SceneError.because(
                "deep_formula",
                "more than {most} brackets, signs or powers within each other at character {place}",
                most=MAX_DEPTH,
                place=self._at + 1,
            )
        if sign := self._take("+", "-"):
            self._steps.append(0.0)
            self._operate(sign, self._signed)
        else:
            self._power()
        self._depth -= 1

    def _power(self) -> None:
        self._value()
        if self._take("^", "**"):
            self._operate("^", self._signed)
        elif raised := self._match(_EXPONENT):
            exponent = float(unicodedata.normalize("NFKC", raised).translate(_SIGNS))
            self._operate("^", lambda: self._steps.append(exponent))

    def _value(self) -> None:
        found, place = self._next(), self._at + 1
        if digits := (None if self._in_list else self._match(_COMMA_NUMBER)) or self._match(
            _NUMBER
        ):
            self._steps.append(_number(digits, place))
        elif found == "(":
            self._bracket(is_list=False)
        elif self._take("√"):
            self._call(_Name("sqrt", place))
        elif typed := self._match(_NAME):
            name = _Name(unicodedata.normalize("NFKC", typed), place)
            if name.name.lower() in _FUNCTIONS and (name.name.islower() or self._next() == "("):
                self._call(name._replace(name=name.name.lower()))
            elif self._next() == "(" and len(name.name) > 2:  # a short one is a factor: g(1 + x)
                raise _unknown(name, _FUNCTIONS)
            else:
                self._steps.append(math.pi if name.name in {"pi", "π"} else name)
        elif found:
            raise SceneError.because(
                "value_expected",
                "expected a number, a name or `(` at character {place}, got `{got}`",
                place=place,
                got=found,
            )
        else:
            raise SceneError.because(
                "formula_ends", "the formula ends too early, at character {place}", place=place
            )

    def _call(self, name: _Name) -> None:
        function = _FUNCTIONS[name.name]
        if self._next() != "(":
            raise SceneError.because(
                "bracket_expected",
                "`{name}` at character {place} needs brackets, as in {name}(x)",
                name=name.name,
                place=name.place,
            )
        count = self._bracket(is_list=function.most > 1)
        if not function.least <= count <= function.most:
            raise SceneError.because(
                "operand_count",
                "`{name}` at character {place} takes two values, as in {name}(x, y)",
                name=name.name,
                place=name.place,
            )
        self._steps.append(_Apply(function.call, count, name.name, name.place))

    def _bracket(self, *, is_list: bool) -> int:
        """Gives the number of values in it."""
        self._take("(")
        place, outer, count, mark = self._at, self._in_list, 1, self._separator()
        self._in_list = is_list and mark == ","
        self._sum()
        while is_list and self._take(mark):
            self._sum()
            count += 1
        if not self._next():
            raise SceneError.because(
                "open_bracket", "the `(` at character {place} is never closed", place=place
            )
        if not self._take(")"):
            raise self._misplaced()
        self._in_list = outer
        return count

    def _separator(self) -> str:
        """Of the values in the bracket just opened. Who writes `;` there has decimal commas."""
        depth = 0
        for sign in self._text[self._at :]:
            depth += (sign == "(") - (sign == ")")
            if depth < 0:
                break
            if depth == 0 and sign == ";":
                return sign
        return ","

    def _misplaced(self) -> SceneError:
        found, place = self._next(), self._at + 1
        if found.isalnum() or found in "(√":
            return SceneError.because(
                "sign_expected", "expected a sign such as `*` at character {place}", place=place
            )
        return SceneError.because(
            "misplaced_sign", "unexpected `{got}` at character {place}", place=place, got=found
        )


def _number(digits: str, place: int) -> float:
    if _THOUSANDS.fullmatch(digits):
        raise SceneError.because(
            "ambiguous_comma",
            "{got} at character {place} can mean {whole} or {decimal}: write one of those",
            got=digits,
            place=place,
            whole=digits.replace(",", ""),
            decimal=digits.replace(",", "."),
        )
    if not math.isfinite(number := float(digits.replace(",", "."))):
        raise SceneError.because(
            "huge_number", "the number at character {place} is too large", place=place
        )
    return number
