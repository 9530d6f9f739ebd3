import pytest
from lecturebook.slides import markup
from lecturebook.slides.source import DeckError, lectures, read_slides


@pytest.mark.parametrize(
    ("tex", "rows"),
    [
        (r"a = b \le c", ["a  &= b ", r"&\le c"]),
        (r"P(y = 1) = \sum_{i=1} x", [r"P(y = 1)  &= \sum_{i=1} x"]),
        (r"a = \left[ b = c \right]", [r"a  &= \left[ b = c \right]"]),
        (r"w \leftarrow v = u", [r"w \leftarrow v  &= u"]),
        (r"a = 1, \quad b = 2", ["a  &= 1, ", " b  &= 2"]),
        (r"\begin{aligned}a &= 1 \\[1ex] b &= 2\end{aligned}", ["a &= 1 ", " b &= 2"]),
        (
            r"\begin{aligned}&\begin{cases}1\\2\end{cases}\\&b\end{aligned}",
            [r"&\begin{cases}1\\2\end{cases}", "&b"],
        ),
        (
            r"\begin{aligned}a &\in (0, \{2\\b &= \left\{ c \right.\end{aligned}",
            [r"a &\in (0, \{2", r"b &= \left\{ c \right."],
        ),
        (r"a = \left\| b \right\| = c", [r"a  &= \left\| b \right\| ", "&= c"]),
        (r"\{x = 1\} = c", [r"\{x = 1\}  &= c"]),
    ],
)
def test_a_formula_is_cut_only_at_its_outermost_level(tex, rows):
    assert markup.rows_of(tex) == rows


def test_sentences_end_neither_in_numbers_nor_in_formulas():
    paragraph = markup.element(
        r"<p>It is 0.5, i.e. half. Is it <span><span>\(a. B\)</span>?</span> "
        r"<span>\(x\)</span> is &lt; 1. (So it is.) Yes</p>"
    )
    found = [
        markup.element(f"<p>{it}</p>").text for it in markup.sentences([paragraph])
    ]
    assert found == [
        "It is 0.5, i.e. half.",
        r"Is it \(a. B\)?",
        r"\(x\) is < 1.",
        "(So it is.)",
        "Yes",
    ]


def test_ranges_count_from_one():
    assert markup.numbers_in("4,1-2", 4, "lines") == [0, 1, 3]


@pytest.mark.parametrize("ranges", ["0", "5", "3-2", "1-", "two", "1,,2"])
def test_a_wrong_range_says_what_is_possible(ranges):
    with pytest.raises(DeckError, match="choose from 1 to 4"):
        markup.numbers_in(ranges, 4, "lines")


def test_a_deck_is_split_at_titles_but_not_in_code_or_comments():
    title, code, end, last = read_slides(
        "# Title\n<!--\n## Hidden\n-->\n## Code (optional)\n```python\n# a comment\n"
        "@cache\n```\n@pause\nNotes (1.5 min): Say\nthis.\n"
        "## End of lecture 1\n## Summary"
    )
    assert (code.line, code.title, code.optional) == (5, "Code", True)
    assert [block.command for block in code.blocks] == ["", "@pause"]
    assert (code.minutes, code.notes.text) == (1.5, "Say\nthis.")
    assert [each.role for each in (title, end, last)] == ["title", "break", "summary"]
    assert lectures([title, code, end, last]) == [[title, code, end], [last]]


@pytest.mark.parametrize("text", ["", "Words\n# Title"])
def test_a_deck_starts_with_its_title(text):
    with pytest.raises(DeckError, match="start with its title"):
        read_slides(text)
