"""What docs/slides.md asks of every deck, apart from what only a browser can see."""

import re

from bs4 import BeautifulSoup

SLIDES = range(30, 49)
MOST_WORDS, MOST_WORDS_IN_A_VOTE = 45, 60
FEWEST_WORDS_IN_NOTES = 12
FEWEST_MISTAKES = 8
FEWEST_MINUTES, MOST_MINUTES, MOST_WITH_OPTIONAL = 45, 75, 85
NOT_PROSE = "table, pre, form, .math, .admonition, :is(.ll-vote li, .ll-right) > b"
TYPED_NUMBER = re.compile(
    r"(?:Figure|Algorithm|Theorem|Exercise|equation) \(?\d+\.\d+", re.IGNORECASE
)


def words(page):
    html = " ".join(str(node) for column in page.columns for node in column)
    slide = BeautifulSoup(f"{page.title} {html}", "html.parser")
    for part in slide.select(NOT_PROSE):
        part.extract()
    return sum(any(map(str.isalnum, word)) for word in slide.get_text().split())


def has_mistake(slide):
    return bool(slide.notes and re.search(r"^Mistake:", slide.notes.text, re.M))


def of_slide(page):
    slide = page.slide
    most = MOST_WORDS_IN_A_VOTE if page.vote else MOST_WORDS
    if words(page) > most:
        yield f"It has {words(page)} words, with its title. The limit is {most}."
    if not slide.notes or not slide.minutes:
        yield "It needs notes, which start as in `Notes (2 min):`."
    elif len(slide.notes.text.split()) < FEWEST_WORDS_IN_NOTES:
        yield "Its notes are too short to tell the lecturer what to say."
    if page.vote and not has_mistake(slide):
        yield "The notes of a vote need a line that starts `Mistake:`."
    if slide.optional and slide.role in ("aims", "summary", "break"):
        yield "It cannot be optional."
    for block in filter(None, [*slide.blocks, slide.notes]):
        for typed in TYPED_NUMBER.findall(block.text):
            yield f'"{typed}" may change. Use {{figure}}, {{eq}} or {{ref}}.'


def of_votes(deck):
    asked = {page.vote: at for at, page in enumerate(deck.pages)}
    answered = {page.answer: at for at, page in enumerate(deck.pages)}
    for question in deck.chapter.items["predict"]:
        label = question.label
        if not label:
            yield f"A Predict box under #{question.section} needs a `:name:`."
        elif label not in asked:
            yield f"There is no `@predict {label}`."
        elif not deck.right.get(label):
            yield f"The vote {label} needs options, one of them marked [x]."
        elif answered.get(label, -1) <= asked[label]:
            yield f"`@answer {label}` must be on a later slide than its vote."
        elif len({deck.slides[at[label]].optional for at in (asked, answered)}) > 1:
            yield f"The vote {label} and its answer must be optional together."


def of_deck(deck):
    roles = [slide.role for slide in deck.slides]
    if len(roles) not in SLIDES:
        yield f"It has {len(roles)} slides, and should have about 30 to 45."
    if "aims" not in roles[:5]:
        yield "One of the first five slides needs a title that starts `Aims`."
    if "summary" not in roles[-4:]:
        yield "One of the last four slides needs a title that starts `Summary`."
    if roles.count("break") != 1:
        yield "Exactly one slide needs a title that starts `End of lecture 1`."
    for number, (main, optional) in enumerate(deck.minutes, 1):
        if not FEWEST_MINUTES <= main <= MOST_MINUTES:
            limits = f"{FEWEST_MINUTES} to {MOST_MINUTES}"
            yield f"Lecture {number} takes {main:g} minutes, and should take {limits}."
        elif main + optional > MOST_WITH_OPTIONAL:
            limit = f"{MOST_WITH_OPTIONAL} minutes"
            yield f"With its optional slides, lecture {number} takes over {limit}."
    if sum(map(has_mistake, deck.slides)) < FEWEST_MISTAKES:
        yield f"At least {FEWEST_MISTAKES} slides need a `Mistake:` in their notes."
    used = {tuple(b.text.split()[:2]) for s in deck.slides for b in s.blocks}
    if ("@steps",) not in used:
        yield "Nothing is built a line at a time, with @steps."
    for kind in ("algorithm", "explorer"):
        labels = [item.label for item in deck.chapter.items[kind]]
        if labels and not any((f"@{kind}", label) in used for label in labels):
            yield f"It shows no {kind}. The chapter has: {', '.join(labels)}."
    yield from of_votes(deck)


def faults(deck):
    """Return pairs of a line and a message."""
    found = [(1, fault) for fault in of_deck(deck)]
    found += [(p.slide.line, fault) for p in deck.pages for fault in of_slide(p)]
    return sorted(deck.errors + found)
