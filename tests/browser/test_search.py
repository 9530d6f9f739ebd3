"""The search lands on the section that teaches a term, served or from disk."""

import posixpath
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.reading import PAGES, PATIENCE, PHONE, parsed, read, reader

pytestmark = pytest.mark.slow
expect.set_options(timeout=PATIENCE)

# An algorithm's box has "Input" and "Output" in bold, and they are not terms.
TERMS = "section:not(.algorithm-content) > p:not(.ll-caption) > strong"
BEST = """async queries => {
    const entries = await loadEntries();
    return queries.map(query => {
        const stems = readQuery(query, entries);
        const found = rank(stems, entries).slice(0, 3);
        const excerpt = found[0] && resultOf(found[0], stems).querySelector("span");
        return [found.map(each => each.address), !!excerpt?.querySelector("mark")];
    });
}"""


@pytest.fixture(scope="module")
def search_page(browser, address):
    with reader(browser) as context:
        yield read(context.new_page(), address + "search.html?q=sigmoid")


def best(page, queries):
    """Return for each query three addresses, and whether the first has a mark."""
    return dict(zip(queries, page.evaluate(BEST, list(queries)), strict=True))


def test_each_term_of_the_glossary_finds_its_section_first(search_page):
    taught = {}
    for entry in parsed("book/reference/glossary.html").select("section section"):
        link = entry.select_one("p a[href^='../']")["href"]
        taught[entry.h2.text.rstrip("#")] = posixpath.normpath(f"book/reference/{link}")
    assert len(taught) > 100
    found = best(search_page, taught)
    assert {term: found[term][0][0] for term in taught} == taught
    assert [term for term, (_, marked) in found.items() if not marked] == []


def test_each_term_in_bold_finds_a_section_that_defines_it(search_page):
    defined = {}
    for name in (name for name in PAGES if re.match(r"book/\d", name)):
        for term in parsed(name).select(TERMS):
            if len(term.text.split()) <= 3 and not term.select(".math"):
                section = f"{name}#{term.find_parent('section')['id']}"
                defined.setdefault(term.text.lower(), set()).add(section)
    assert len(defined) > 150
    found = best(search_page, defined)
    assert [term for term in defined if not defined[term] & set(found[term][0])] == []


@pytest.mark.parametrize(
    ("query", "section"),
    [
        ("Support Vectors", "margins.html#the-dual-of-the-hard-margin"),
        ("backprop", "mlp.html#backpropagation"),
        ("nearest neighbor", "neighbours-and-trees.html#"),
        ("sequential minimal optimization", "margins.html#sequential-minimal"),
        ("naïve bayes", "naive-bayes.html#"),
        ("what is the kernel trick?", "kernels.html#"),
        ("KNeighborsClassifier", "models.html#kneighborsclassifier"),
    ],
)
def test_a_query_as_people_type_it(search_page, query, section):
    assert section in best(search_page, [query])[query][0][0]


def test_the_search_page_takes_its_query_from_the_address(search_page):
    expect(search_page.get_by_role("status")).to_contain_text("sections")
    results = search_page.locator("#search-results")
    assert results.locator("mjx-container").count() > 0
    assert not re.search(r"[\\$]", results.inner_text())
    icon = search_page.locator(".ll-search-field svg").bounding_box()
    field = search_page.get_by_role("searchbox")
    assert icon["x"] + icon["width"] <= field.bounding_box()["x"]

    field.fill("<img src=x> qqq \\(x\\)")
    expect(search_page.get_by_role("status")).to_contain_text("No section has “<img")
    expect(results.locator("li")).to_have_count(0)


@pytest.mark.parametrize(
    ("query", "section"),
    [
        ("isotonic", "isotonic-regression"),
        ("support vector", "the-dual-of-the-hard-margin"),
        ("overfitting", "how-many-basis-functions"),  # defined inside a folded answer
    ],
)
def test_a_search_lands_with_the_word_marked(browser, base, query, section):
    with reader(browser, PHONE) as context:
        page = context.new_page()
        page.goto(base + "book/06-svm/index.html")
        page.get_by_role("button", name="Search").click()
        page.keyboard.type(query)
        page.keyboard.press("Enter")
        page.wait_for_url(lambda url: urlsplit(url).fragment == section)
        marked = page.locator(f"#{section} :is(strong, h2, h3) > mark").first
        expect(marked).to_have_text(re.compile(query.split()[0], re.I))
        expect(marked).to_be_in_viewport()
