"""The empirical comparison of learners, after Caruana and Niculescu-Mizil (2006)."""

from lecturelib.study.grids import LEARNERS
from lecturelib.study.learners import Learner
from lecturelib.study.results import (
    Results,
    load_paper_tables,
    load_results,
    load_twenty_years_on,
)
from lecturelib.study.running import compare
from lecturelib.study.splits import hold_out_latest
from lecturelib.study.table import compare_table

__all__ = [
    "LEARNERS",
    "Learner",
    "Results",
    "compare",
    "compare_table",
    "hold_out_latest",
    "load_paper_tables",
    "load_results",
    "load_twenty_years_on",
]
