"""What a chapter's practice problems and typed answers use.

It needs only NumPy, so that the same checks run in a notebook and in a browser.
"""

from lecturelib.practice.answers import answer
from lecturelib.practice.hints import expect
from lecturelib.practice.running import report

__all__ = ["answer", "expect", "report"]
