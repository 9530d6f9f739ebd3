"""The fingerprints of a text: every run of k tokens, whatever its names and layout.

This is the method of Moss (Schleimer, Wilkerson and Aiken, 2003). Answers are short,
so every run is kept and there is no winnowing. A variable counts only by where in the
run it was last used (Baker's parameterised matching, 1993), so renaming hides nothing.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Name, String

LONGEST = 50_000  # characters of one cell that are compared
CODE_RUN, PROSE_RUN = 12, 8  # tokens and words in a fingerprint
WORD = re.compile(r"\$\$?[^$]*\$\$?|data:\S+|(\w+)")  # a formula is no one's own words

Token = tuple[str, bool, int, int]  # its text, whether a variable, its start and end


@dataclass(frozen=True)
class Passage:
    """An answer, a cell that a student added, or a listing."""

    title: str
    text: str
    code: bool = True

    @property
    def run(self) -> int:
        return CODE_RUN if self.code else PROSE_RUN

    @cached_property
    def tokens(self) -> list[Token]:
        return list((_code if self.code else _words)(self.text[:LONGEST]))

    @cached_property
    def fingerprints(self) -> list[int]:
        """One for the run that starts at each token."""
        if len(self.tokens) < self.run:
            return []
        last: dict[str, int] = {}
        symbols, distances = [], []
        for place, (text, variable, _, _) in enumerate(self.tokens):
            symbols.append(0 if variable else hash(text))
            distances.append(place - last.get(text, place) if variable else 0)
            last[text] = place
        back = sliding_window_view(distances, self.run)
        within = np.where(back <= np.arange(self.run), back, 0)
        runs = sliding_window_view(symbols, self.run) + within
        return [hash(tuple(run)) for run in runs.tolist()]

    def covered(self, fingerprints: Collection[int]) -> NDArray[np.bool_]:
        """Which tokens lie in a run that has one of these fingerprints."""
        starts = [each in fingerprints for each in self.fingerprints]
        if not starts:
            return np.zeros(len(self.tokens), dtype=bool)
        return np.convolve(starts, np.ones(self.run)) > 0

    def pieces(self, fingerprints: Collection[int]) -> list[tuple[str, bool]]:
        """The text, cut into the stretches that are covered and those that are not."""
        edges = np.flatnonzero(np.diff(self.covered(fingerprints), prepend=0, append=0))
        cuts = [0]
        for first, after in edges.reshape(-1, 2):
            cuts += [self.tokens[first][2], self.tokens[after - 1][3]]
        bounds = zip(cuts, [*cuts[1:], LONGEST], strict=True)
        return [(self.text[a:b], n % 2 == 1) for n, (a, b) in enumerate(bounds)]


def _code(text: str) -> Iterator[Token]:
    """Leave out comments and strings. Pygments also reads code that is not valid."""
    previous = ""
    for start, kind, token in PythonLexer().get_tokens_unprocessed(text):
        if token.strip() and kind not in Comment and kind not in String:
            variable = kind in Name and kind not in Name.Builtin and previous != "."
            yield token, variable, start, start + len(token)
            previous = token


def _words(text: str) -> Iterator[Token]:
    for word in WORD.finditer(text):
        if word[1]:
            yield word[1].casefold(), False, word.start(), word.end()
