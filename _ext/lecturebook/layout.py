"""The site's theme: templates in `theme/`, and styles and scripts in `_static/`."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.transforms.post_transforms import SphinxPostTransform

# Other extensions bring styles and scripts for other themes. These are the ones kept.
WANTED = re.compile(
    r"_static/(css/|js/page/|mathjax/|copybutton|clipboard|documentation_)"
)
NUMBERED_LINK = re.compile(r"(<a [^>]*>)(?:(\d[\d.]*) )?(.*?)</a>")


def read_repository(app: Sphinx, config: Config) -> None:
    """Take the repository's address from the options meant for Jupyter Book's theme."""
    options, config.html_theme_options = config.html_theme_options, {}
    if address := options.get("repository_url"):
        name = urlsplit(address).path.strip("/")
        config.html_context["repository"] = address
        config.html_context["binder"] = (
            f"https://mybinder.org/v2/gh/{name}/{options['repository_branch']}"
        )


def numbered(links: str) -> str:
    """Mark up the number and the title in each link of a table of contents."""
    links = links.replace('role="heading"', 'role="heading" aria-level="2"')
    return NUMBERED_LINK.sub(
        r'\1<span class="ll-number">\2</span> <span>\3</span></a>', links
    )


def prepare_page(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    context.update(numbered=numbered, author=app.config.author)
    for kind in ("css_files", "script_files"):
        files = context[kind]
        kept = [f for f in files if not f.filename or WANTED.match(str(f.filename))]
        # Jupyter Book lists `_static` in no fixed order.
        files[:] = sorted(kept, key=lambda file: str(file.filename))


class LetTablesScroll(SphinxPostTransform):
    default_priority = 800
    formats = ("html",)

    def run(self, **_: Any) -> None:
        for table in list(self.document.findall(nodes.table)):
            box = nodes.container(classes=["scroll"])
            table.parent[table.parent.index(table)] = box
            box += table


def setup(app: Sphinx) -> None:
    app.add_html_theme("lecturebook", str(Path(__file__).with_name("theme")))
    app.set_html_assets_policy("always")  # the excerpts of a search hold maths
    app.add_post_transform(LetTablesScroll)
    app.connect("config-inited", read_repository)
    app.connect("html-page-context", prepare_page, priority=900)
