"""`answer` holds the number in a solution's text to the number from its code."""

import json

import numpy as np
import pytest

from lecturelib.practice import answer


@pytest.mark.parametrize(
    "stated, computed, value, whole",
    [
        (0.16, 37 / 231, 37 / 231, False),
        (0.3, 0.1 + 0.2, 0.3, False),
        (0.13, 0.125, 0.125, False),
        (4.8e-6, 4.83e-6, 4.83e-6, False),
        (0.0, 1e-17, 0, False),
        (194, np.int64(194), 194, True),
        (12, 12.000000001, 12, True),
    ],
)
def test_the_field_holds_the_unrounded_number(stated, computed, value, whole, capsys):
    answer("It", stated, computed)
    field = json.loads(capsys.readouterr().out)
    assert field == {"label": "It", "value": value, "within": 0, "whole": whole}


@pytest.mark.parametrize(
    "stated, computed",
    [(0.16, 0.166), (194, 194.2), (-1.0, 1.0), (1e-12, 5e-10), (0.5, float("nan"))],
)
def test_a_text_that_disagrees_with_its_code_is_refused(stated, computed):
    with pytest.raises(AssertionError, match="It: the solution states"):
        answer("It", stated, computed)


def test_a_tolerance_is_for_the_reader_and_not_for_the_author(capsys):
    answer("It", 0.36, 0.362, within=0.1)
    assert json.loads(capsys.readouterr().out)["within"] == 0.1
    with pytest.raises(AssertionError):
        answer("It", 0.36, 0.4, within=0.1)
