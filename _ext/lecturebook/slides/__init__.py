"""Lecture slides, from `book/slides` and the built chapters; see docs/slides.md."""
