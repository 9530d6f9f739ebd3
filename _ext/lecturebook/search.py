"""Write the book's text, section by section, for the search in `_static/js/page`.

It is a script, and not JSON, so that a page opened from disk can load it too.
"""

import json
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

GLOSSARY = "book/reference/glossary.html"
UNREAD = (
    ".headerlink, .section-number, .admonition-title, div.math, .output, .ll-cover, "
    ".ll-answers, .ll-starter, .ll-practice details"
)
DEFINED = "p:not(.ll-caption, .algorithm p) strong"
# These sections mention what others teach.
CLOSING = {"Summary", "Exercises", "Further reading"}


def words(element: Tag) -> str:
    return " ".join(element.get_text().split())


def code(element: Tag) -> str:
    """Leave out the TeX in a table's labels, which an excerpt would show raw."""
    return re.sub(r"\$[^$]*\$", "…", words(element))


def sections(address: str, html: str) -> Iterator[dict[str, Any]]:
    """Yield the sections of a page, as `Section` in `ranking.js` describes them."""
    article = BeautifulSoup(html, "html.parser").select("article")[0]
    page = words(article.select("h1")[0]).removesuffix("#")
    for element in article.select(UNREAD):
        element.extract()
    # The innermost come first, and are taken out, so each keeps only its own text.
    for heading in reversed(article.select("section > :is(h1, h2, h3)")):
        section = heading.find_parent("section")
        assert section is not None
        parent = section.find_parent("section")
        section.extract()
        title = words(heading)
        paragraphs = [words(each) for each in section.select("p:not(table p)")]
        rows = [" · ".join(map(words, tr.select("th, td"))) for tr in section("tr")]
        yield {
            "address": f"{address}#{section['id']}",
            "parent": f"{address}#{parent['id']}" if parent else "",
            "page": page,
            "title": title,
            "teaches": "/reference/" not in address and title not in CLOSING,
            "terms": [words(term) for term in section.select(DEFINED)],
            "glossary": [],
            "prose": paragraphs + rows,
            "code": [code(block) for block in section.select("pre, dt.sig")],
        }


def glossary_links(html: str) -> Iterator[tuple[str, str]]:
    """Yield each term of the glossary, and the address at which it is taught."""
    for entry in BeautifulSoup(html, "html.parser").select("article section section"):
        term = words(entry.select("h2")[0]).removesuffix("#")
        for link in entry.select("p a[href^='../']")[:1]:
            yield term, posixpath.normpath(f"{GLOSSARY}/../{link['href']}")


def write_text(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    site = Path(app.outdir)
    addresses = sorted(map(app.builder.get_target_uri, app.env.found_docs))
    pages = {address: (site / address).read_text("utf-8") for address in addresses}
    found = [
        section
        for address, html in pages.items()
        for section in reversed(list(sections(address, html)))
    ]
    named = {section["address"]: section for section in found}
    for term, address in glossary_links(pages.get(GLOSSARY, "")):
        if address in named:
            named[address]["glossary"].append(term)
    text = json.dumps(found, ensure_ascii=False, separators=(",", ":"))
    (site / "sections.js").write_text(f"var bookSections = {text};\n", "utf-8")


def setup(app: Sphinx) -> None:
    app.connect("build-finished", write_text)
