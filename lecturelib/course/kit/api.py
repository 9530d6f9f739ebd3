"""Write the API pages from the docstrings: Markdown, in numpydoc's sections."""

import importlib
import inspect
import re
import textwrap
from collections.abc import Iterator
from functools import cached_property
from typing import Any

MARKER = re.compile(r"<!-- api: (lecturelib\.[\w.]+) -->")
SOURCE = re.compile(r"<!-- source: (lecturelib\.[\w.]+) -->")
SECTION = re.compile(r"^([A-Z][a-z ]+)\n-{3,}\n", re.M)
EVALUATION = ("chapter 1", "01-evaluation/evaluation.ipynb")
LINEAR = ("chapter 3", "03-linear-units/linear-units.ipynb")
HEAD_TO_HEAD = ("section 5.3", "05-naive-bayes-vs-logistic/head-to-head.ipynb")
LIMITS = ("section 6.3", "06-svm/regression-and-limits.ipynb")
TREES = ("section 7.1", "07-comparison/neighbours-and-trees.ipynb")
METRICS = ("section 7.3", "07-comparison/metrics-and-calibration.ipynb")
STUDY = ("section 7.4", "07-comparison/the-study.ipynb")
# Where each name is taught: the first pattern found in "its module.its name" decides.
TAUGHT_IN = {
    r"lift|break_even|rms_error|cross_entropy|isotonic": METRICS,
    r"evaluation|breast_cancer|packaged\.Dataset": EVALUATION,
    r"decision|wine|make_gaussians": (
        "chapter 2",
        "02-bayes-decision/bayes-decision.ipynb",
    ),
    r"reliability": HEAD_TO_HEAD,
    r"calibration|svr": LIMITS,
    r"kernels|moons|rings": ("section 6.2", "06-svm/kernels.ipynb"),
    r"svm": ("section 6.1", "06-svm/margins.ipynb"),
    r"mlp|mnist": ("section 4.1", "04-mlp/mlp.ipynb"),
    r"naive_bayes": ("section 5.1", "05-naive-bayes-vs-logistic/naive-bayes.ipynb"),
    r"neighbors|tree": TREES,
    r"gradient_boosting": ("section 7.5", "07-comparison/gradient-boosting.ipynb"),
    r"ensembles": ("section 7.2", "07-comparison/ensembles.ipynb"),
    r"linear|diabetes|toy|plane": LINEAR,
    r"study|datasets": STUDY,
    r"figures": EVALUATION,
    r"course|practice": ("the assignment for chapter 1", EVALUATION[1]),
}


def expand(text: str) -> str:
    """Replace a page's marker with the entries of the package that it names."""
    text = SOURCE.sub(lambda marker: "\n\n".join(whole_source(marker[1])), text)
    return MARKER.sub(lambda marker: "\n\n".join(page(marker[1])), text)


def whole_source(package: str) -> Iterator[str]:
    """Print each file that the numbered list in a package's docstring names."""
    listed = (importlib.import_module(package).__doc__ or "").partition("\n1. ")[2]
    for name in re.findall(r"`(\w+)`", listed):
        module = importlib.import_module(f"{package}.{name}")
        yield f"## {name}.py\n\n```python\n{inspect.getsource(module)}```"


def page(package: str) -> Iterator[str]:
    module = importlib.import_module(package)
    yield f"```{{py:module}} {package}\n```"
    for name in sorted(module.__all__, key=str.lower):
        value = getattr(module, name)
        yield f"## {name}"
        if not callable(value):
            yield f"```pycon\n>>> {name}\n{textwrap.fill(repr(value), 84)}\n```"
            path = package
        else:
            yield from entry(
                name, value, "class" if inspect.isclass(value) else "function"
            )
            path = f"{value.__module__}.{name}"
        words, link = next(
            page for key, page in TAUGHT_IN.items() if re.search(key, path)
        )
        yield f"See it at work in [{words}](../../{link})."


def entry(name: str, value: Any, kind: str) -> Iterator[str]:
    yield f"```{{py:{kind}}} {name}{arguments(value)}\n```"
    summary, *sections = SECTION.split(inspect.getdoc(value) or "")
    yield prose(summary)
    for title, body in zip(sections[::2], sections[1::2], strict=True):
        yield f"**{title}**"
        yield listing(body) if re.match(r"[\w*, ]+ : ", body) else prose(body)
    if inspect.isclass(value) and (found := list(members(value))):
        yield "**Methods and properties**"
        yield "\n".join(found)


def members(kind: type) -> Iterator[str]:
    for name in dir(kind):
        member = getattr(kind, name)
        member = member.fget if isinstance(member, property) else member
        member = member.func if isinstance(member, cached_property) else member
        ours = str(getattr(member, "__module__", "")).startswith("lecturelib")
        if ours and inspect.isroutine(member) and not name.startswith("_"):
            call = arguments(member) if member == getattr(kind, name) else ""
            summary = (inspect.getdoc(member) or "").split("\n\n")[0].replace("\n", " ")
            yield f"- `{name}{call}`: {summary}"


def arguments(function: Any) -> str:
    """Write a signature without its annotations, which would bury the names."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # an exception has none
        return ""
    shown = [p for p in parameters if p.name != "self" and p.name[0] != "_"]
    return str(inspect.Signature([p.replace(annotation=p.empty) for p in shown]))


def prose(text: str) -> str:
    """Fence the examples."""
    return re.sub(
        r"^>>> .*(?:\n.+)*", lambda m: f"```pycon\n{m[0]}\n```", text, flags=re.M
    )


def listing(text: str) -> str:
    """Turn lines of `name : words`, with indented continuations, into a list."""
    items = [item.rstrip() for item in re.split(r"\n(?=\S)", text.strip())]
    # The words either describe the name, or give its type ahead of a description.
    typed = all(
        "\n" in item and not item.split("\n")[0].endswith(".") for item in items
    )
    lines = []
    for item in items:
        first, _, rest = item.partition("\n")
        names, _, words = first.partition(" : ")
        lead = f" ({words}):" if typed and words else f": {words}"
        lines.append(" ".join(f"- `{names}`{lead} {rest}".split()))
    return "\n".join(lines)
