"""Every problem in tests/physics/cases/, on default settings."""

import pytest

from benchmarks.engines.ours import Gustlab
from tests.physics.cases import CASES


@pytest.mark.parametrize("case", CASES, ids=str)
def test_answer_matches_the_formula(case):
    mistakes = case.mistakes(Gustlab)
    assert not mistakes, "; ".join(map(str, mistakes))
