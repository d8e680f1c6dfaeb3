"""Every problem in benchmarks/cases/, on default settings."""

import pytest

from benchmarks.cases import CASES
from benchmarks.engines.ours import Gustlab


@pytest.mark.parametrize("case", CASES, ids=str)
def test_answer_matches_the_formula(case):
    mistakes = case.mistakes(Gustlab)
    assert not mistakes, "; ".join(map(str, mistakes))
