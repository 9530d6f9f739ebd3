"""Split a deck's Markdown into slides, and each slide into text, commands and notes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

HEADING = re.compile(r"(##?) +(.+?)( +\(optional\))? *")
NOTES = re.compile(r"Notes \((\d+(?:\.\d+)?) min\): *(.*)")
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
# A slide whose title starts with these words has a part to play in every deck.
ROLES = {"Aims": "aims", "Summary": "summary", "End of lecture 1": "break"}


class DeckError(Exception):
    """A mistake in a deck. Whoever catches it knows the line."""


@dataclass
class Block:
    """A line that starts with `@`, or the Markdown between two such lines."""

    line: int
    text: str

    @property
    def command(self) -> str:
        return self.text.split()[0] if self.text.startswith("@") else ""


@dataclass
class Slide:
    line: int
    title: str
    role: str
    optional: bool
    blocks: list[Block] = field(default_factory=list)
    notes: Block | None = None
    minutes: float = 0

    def add(self, number: int, line: str, literal: bool) -> None:
        if self.notes:
            self.notes.text += f"\n{line}"
        elif not literal and (notes := NOTES.fullmatch(line)):
            self.minutes, self.notes = float(notes[1]), Block(number, notes[2])
        elif not literal and line.startswith("@"):
            self.blocks.append(Block(number, line))
        elif self.blocks and not self.blocks[-1].command:
            self.blocks[-1].text += f"\n{line}"
        elif line.strip():
            self.blocks.append(Block(number, line))


def lines_of(text: str) -> Iterator[tuple[int, str, bool]]:
    """Yield each line's number, its text, and whether it is part of a block of code."""
    text = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    literal = False
    for number, line in enumerate(text.splitlines(), 1):
        literal ^= line.startswith("```")
        yield number, line, literal


def read_slides(text: str) -> list[Slide]:
    slides: list[Slide] = []
    for number, line, literal in lines_of(text):
        if not literal and (heading := HEADING.fullmatch(line)):
            level, title, optional = heading.groups()
            roles = [ROLES[start] for start in ROLES if title.startswith(start)]
            role = "title" if level == "#" else "".join(roles)
            slides.append(Slide(number, title, role, bool(optional)))
        elif slides:
            slides[-1].add(number, line, literal)
        elif line.strip():
            break
    if not slides:
        raise DeckError("A deck must start with its title, as in `# Kernels`.")
    return slides


def lectures(slides: list[Slide]) -> list[list[Slide]]:
    """Split a deck after each slide that ends a lecture."""
    parts: list[list[Slide]] = [[]]
    for slide in slides:
        parts[-1].append(slide)
        if slide.role == "break":
            parts.append([])
    return parts
