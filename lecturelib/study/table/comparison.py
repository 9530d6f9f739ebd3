"""The comparison on a user's own table."""

import contextlib
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from lecturelib.datasets.tables.table import Table, TableSource, read_table
from lecturelib.models._base import check_choice, check_number
from lecturelib.study import folder
from lecturelib.study.grids import LEARNERS
from lecturelib.study.learners import Learner
from lecturelib.study.plan import Plan, make_plan
from lecturelib.study.problems import Problem
from lecturelib.study.protocol import FOLDS, PRESETS, Preset
from lecturelib.study.results import Results
from lecturelib.study.running import carry_out
from lecturelib.study.scoring import Record
from lecturelib.study.selection import Piece
from lecturelib.study.table.decisions import check_costs
from lecturelib.study.table.refit import reading_code, refit_code
from lecturelib.study.table.summary import how_split
from lecturelib.study.table.verdict import Verdict

# A problem's name seeds its splits, so it must not depend on how a file is called.
NAME = "table"
# A class that would have fewer rows than this among those drawn is given twice as many.
SCARCE = 25


def compare_table(
    source: TableSource | Table,
    target: str | int | None = None,
    out: str | PathLike[str] | None = None,
    *,
    group: str | int | None = None,
    time: str | int | None = None,
    costs: tuple[float, float] = (1, 1),
    preset: str = "quick",
    learners: Sequence[str | Learner] | None = None,
    trials: int = 5,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
    **reading: Any,
) -> Results:
    """Compare learners on your own table. The result's `summary()` says who won.

    Parameters
    ----------
    source : a data frame, a file that `read_table` reads, or the `Table` that it gave.
    target : the column to predict, by its name or by its number from 1. A `Table`
        knows its target, group and time already.
    group : a column, such as the patient. All the rows with one value of it go to the
        training, the validation or the test part, and to no other.
    time : a column of dates or numbers. Each trial trains on the past, and tests on
        what follows. It can be given together with `group`.
    costs : of a false positive and of a false negative, for the confusion matrix.
    learners : as for `compare`; by default the paper's ten and gradient boosting.
    out, trials, seed, jobs, scheduler : as for `compare`.
    preset : "quick" trains on up to 1,000 rows; "standard" and "paper" train on up to
        4,000, with larger grids.
    progress : whether to print what was understood, and then the progress.
    **reading : `positive`, `drop` and the other options of `read_table`.

    Examples
    --------
    >>> import pandas as pd
    >>> from lecturelib.datasets import make_moons
    >>> X, y = make_moons(200, random_state=0)
    >>> frame = pd.DataFrame(X, columns=["a", "b"]).assign(moon=y)
    >>> results = compare_table(frame, "moon", learners=["NB"], jobs=1, progress=False)
    >>> results.run["columns"]
    {'a': 'numeric', 'b': 'numeric'}
    """
    for name, column in {"group": group, "time": time}.items():
        if pd.api.types.is_list_like(column):
            raise ValueError(f"{name} must name one column of the table.")
        if column is not None:
            reading[name] = column
    if learners is None:
        learners = usual_learners(out)
    study = TableStudy(source, target, reading, preset, learners, trials, seed, costs)
    if progress:
        print(study, flush=True)
    return study.carry_out(out, jobs, scheduler, progress)


def usual_learners(out: str | PathLike[str] | None) -> list[str]:
    """Return the ten and gradient boosting; for a folder begun with the ten, those."""
    ten = list(LEARNERS)
    if out is not None and folder.recorded_learners(Path(out)) == ten:
        return ten
    return [*ten, "GBM"]


class TableStudy:
    """A table that has been read, and the plan for it. Nothing is trained yet."""

    def __init__(
        self,
        source: TableSource | Table,
        target: str | int | None,
        reading: Mapping[str, Any],
        preset: str,
        learners: Sequence[str | Learner] | None,
        trials: int,
        seed: int,
        costs: Any = (1, 1),
    ) -> None:
        check_choice("preset", preset, PRESETS)
        check_number("seed", seed, integer=True, at_least=0, below=2**32)
        self.costs = check_costs(costs)
        reading = {
            name: list(v) if isinstance(v, Iterable) and not isinstance(v, str) else v
            for name, v in reading.items()
        }
        self.table = table = _read(source, target, reading)
        self.reading = reading_code(source, target, reading)
        rows, positives = sample_size(len(table.y), int(table.y.sum()), PRESETS[preset])
        self.enriched = positives is not None
        X, y = table.X, table.y
        # A split by group or by time samples each part, once the parts are known.
        at_random = table.groups is None and table.times is None
        if rows < len(y) and (at_random or self.enriched):
            X, y = table.sample(rows, positives, seed)
        groups, times = (
            None if each is None else each[X.index]
            for each in (table.groups, table.times)
        )
        problem = Problem(NAME, _in_own_order(X), y, table.encoder())
        self.plan = make_plan(preset, [problem], learners, trials, seed, groups, times)
        self.sampling = _sampling(table, self.plan)
        self.warnings = [_enrichment(table, problem)] if self.enriched else []
        self.run = {
            **self.plan.describe(),
            "rows": len(table.y),
            "positives": int(table.y.sum()),
            "columns": table.columns,
            "table": {
                "source": table.source,
                "target": table.target,
                "group": table.group,
                "time": table.time,
                "positive": table.positive,
                "negative": table.negative,
                "rows_without_target": table.rows_without_target,
                "details": table.details,
                "notes": [*table._overview(), self.sampling],
                "warnings": [*table.warnings, *self.warnings],
            },
        }

    def __str__(self) -> str:
        warnings = [f"Warning: {warning}" for warning in self.warnings]
        split = how_split(self.run["table"])
        return "\n".join([str(self.table), split, self.sampling, *warnings])

    def dry_run(self, out: Path) -> bool:
        """Write run.json unless the folder holds results, and say whether it was."""
        if (out / "run.json").exists() and folder.holds_results(out):
            return False
        with contextlib.ExitStack() as stack:
            if (out / folder.LOCK).exists():  # else no run is there, so leave no lock
                stack.enter_context(folder.only_writer(out))
            folder.claim(out, self.run)
            folder.write_run(out, self.run)
        return True

    def carry_out(
        self,
        out: str | PathLike[str] | None,
        jobs: int | None,
        scheduler: str | None,
        progress: bool,
    ) -> Results:
        return carry_out(
            self.plan, self.run, out, jobs, scheduler, progress, self._conclude
        )

    def _conclude(self, results: Results, records: Mapping[Piece, Record]) -> Any:
        in_sample, in_table = (
            y.mean() / (~y).mean() for y in (self.plan.problems[NAME].y, self.table.y)
        )
        enrichment = float(in_sample / in_table) if self.enriched else 1.0
        found = Verdict(self.plan, results, records).describe(self.costs, enrichment)
        found["refit"] = refit_code(
            self.reading, found["overall"], self.plan, len(self.table.y), self.enriched
        )
        return {"verdict": found}


def _read(source: Any, target: Any, reading: Mapping[str, Any]) -> Table:
    if not isinstance(source, Table):
        if target is None:
            raise ValueError("Name the column to predict, as the target.")
        return read_table(source, target, **reading)
    if wrong := [*reading, *["target"] * (target not in (None, source.target))]:
        raise ValueError(f"This table is read already; give {wrong[0]} to read_table.")
    return source


def sample_size(rows: int, positives: int, preset: Preset) -> tuple[int, int | None]:
    """Return how many rows to study and, if a class is scarce, how many positives."""
    most = preset.drawn + preset.most_test
    most_without_drawing = preset.drawn + preset.drawn // FOLDS - 1
    rare = min(positives, rows - positives)
    if rows <= most_without_drawing or rare / rows * preset.drawn >= SCARCE:
        return min(rows, most), None
    share = 2 * SCARCE / preset.drawn
    size = min(max(round(rare / share), most_without_drawing), most)
    kept = min(rare, round(share * size))
    return size, kept if rare == positives else size - kept


def _in_own_order(X: pd.DataFrame) -> pd.DataFrame:
    """Order the columns by their values, so that names and places do not count."""
    hashes = {n: pd.util.hash_pandas_object(X[n]).to_numpy().sum() for n in X}
    return X[sorted(X, key=hashes.__getitem__)]


def _sampling(table: Table, plan: Plan) -> str:
    studied = len(plan.problems[NAME].y)
    splits = plan.splits[NAME]
    train, validation, test = (
        _span([len(getattr(split, part)) for split in splits])
        for part in ("train", "validation", "test")
    )
    text = (
        f"Each trial trains on {train} rows, chooses settings and calibrates on "
        f"{validation}, and tests on {test}."
    )
    if studied < len(table.y):
        text = f"The study uses a random sample of {studied:,} of the rows. {text}"
    if plan.settings["preset"] == "quick" and len(table.y) >= 3000:
        text += " --preset standard trains on more, and tries more settings."
    return text


def _span(sizes: list[int]) -> str:
    least, most = min(sizes), max(sizes)
    return f"{least:,}" if least == most else f"{least:,} to {most:,}"


def _enrichment(table: Table, problem: Problem) -> str:
    rare = table.y.mean() < 0.5
    before, after = (100 * (y == rare).mean() for y in (table.y, problem.y))
    return (
        f"{'Positive' if rare else 'Negative'} rows are so rare ({before:.2g}%) that "
        f"the sample leaves out more of the others, and has {after:.2g}%. ROC areas "
        "hold for the whole table; other scores and probabilities, only for the sample."
    )
