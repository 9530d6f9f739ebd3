"""What an assignment's cells use: hints, partial credit, and the final check."""

from lecturelib.course.testcells.last_cell import check_notebook
from lecturelib.course.testcells.partial_credit import Marks, grade
from lecturelib.practice.hints import expect

__all__ = ["Marks", "check_notebook", "expect", "grade"]
