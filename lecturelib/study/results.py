"""A finished comparison: its tables, and how far their differences can be trusted."""

import json
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from scipy import stats

from lecturelib._material import material
from lecturelib._storage import original_text, write_atomically, write_csv
from lecturelib.study.folder import read_run
from lecturelib.study.protocol import METRICS, OVERLAP

if TYPE_CHECKING:
    from lecturelib.study.table.summary import Summary

ROW = ["model", "calibration"]
SIGNIFICANCE = 0.05
BOOK_RESULTS = "book/07-comparison/results"


@dataclass(frozen=True, repr=False)
class Results:
    """What a comparison found.

    Attributes
    ----------
    scores : a row for each problem, trial, model, calibration and metric, with the
        `setting` chosen on the validation set, its raw `test` score, that score
        `normalised`, and `opt_sel`, the best normalised test score of any setting.
    run : the contents of `run.json`: settings, seeds, checksums, failures and times.
    curves : ROC and reliability curves, by problem, model and calibration.

    Examples
    --------
    >>> results: Results = load_results()
    >>> results.by_metric().shape
    (30, 10)
    """

    scores: pd.DataFrame
    run: dict[str, Any]
    curves: dict[str, Any]

    def by_metric(self) -> pd.DataFrame:
        """Return each model's mean normalised score by metric, and the row's mean.

        The rows are in the order of `by_problem`. The two tables have the same `MEAN`
        unless some problem has a metric that is `left_out`.
        """
        table = self._table("metric", list(METRICS))
        table["OPT-SEL"] = self._cells("metric", score="opt_sel").mean(axis=1)
        return table.loc[self.by_problem().index]

    def by_problem(self) -> pd.DataFrame:
        """Return each model's mean normalised score by problem, the best first."""
        table = self._table("problem", self.run["settings"]["problems"])
        return table.sort_values("MEAN", ascending=False, kind="stable")

    def _table(self, by: str, columns: list[str]) -> pd.DataFrame:
        rows = pd.MultiIndex.from_frame(self.scores[ROW].drop_duplicates())
        table = self._cells(by).reindex(index=rows, columns=columns)
        return table.rename_axis(columns=None).assign(MEAN=table.mean(axis=1))

    def _cells(self, *by: str, score: str = "normalised") -> pd.DataFrame:
        return self.scores.groupby([*ROW, *by])[score].mean().unstack()

    def left_out(self) -> dict[str, list[str]]:
        """Return, by problem, the metrics that no mean includes.

        On these, the best model beats the baseline by no more than three standard
        errors, so normalising would divide by little more than noise.
        """
        flagged = {
            problem: [
                metric for metric, scale in scales.items() if not scale["counted"]
            ]
            for problem, scales in self.run["scales"].items()
        }
        return {problem: metrics for problem, metrics in flagged.items() if metrics}

    def marks(self, by: str = "metric") -> pd.DataFrame:
        """Mark each column of a table: "best", "tied" with it, or "".

        `by` is "metric" or "problem". An entry is tied if a paired t-test over the
        trials cannot tell it from the best at p = 0.05. One trial allows no test, so
        only the best is marked. In a split by group or by time, each trial tests on
        other groups or another period, so the test counts those.
        """
        if by not in ("metric", "problem"):
            raise ValueError(f"by must be 'metric' or 'problem'; got {by!r}.")
        table = self.by_metric() if by == "metric" else self.by_problem()
        marks = pd.DataFrame(
            "", table.index, table.columns.drop("OPT-SEL", errors="ignore")
        )
        overlap = OVERLAP if "split" in self.run["settings"] else 0.0
        cells = self._cells("trial", by)
        cells["MEAN"] = cells.mean(axis=1)
        for column in marks:
            if table[column].isna().all():
                continue
            trials = cells[column].unstack()
            best = table[column].idxmax()
            for row, differences in (trials.loc[best] - trials).iterrows():
                p = paired_p_value(differences.dropna().to_numpy(), overlap)
                if p >= SIGNIFICANCE:
                    marks.loc[row, column] = "tied"
            marks.loc[table[column] == table[column].max(), column] = "best"
        return marks

    def ranks(self, resamples: int = 1000) -> pd.DataFrame:
        """Return how often each learner takes each rank, over resampled studies.

        Each resample draws problems and metrics with replacement, and ranks as
        `by_problem` does. A learner enters with the calibration that gives it the best
        overall mean. The rows are not resampled, so with one problem this cannot say
        how sure a lead is; `summary` can.
        """
        means = self.by_problem()["MEAN"].dropna()
        entered = means.groupby("model", sort=False).head(1)
        problems = self.run["settings"]["problems"]
        cells = self._cells("problem", "metric").unstack().swaplevel(axis=1)
        cells = cells.reindex(
            index=entered.index, columns=pd.MultiIndex.from_product([problems, METRICS])
        )
        shape = len(cells), len(problems), len(METRICS)
        values = cells.fillna(0).to_numpy().reshape(shape)
        present = cells.notna().to_numpy().reshape(shape)
        rng = np.random.default_rng(self.run["settings"]["seed"])
        counts = np.zeros((len(cells), len(cells)))
        for _ in range(resamples):
            of_problem, of_metric = (rng.multinomial(n, [1 / n] * n) for n in shape[1:])
            metrics = present @ of_metric  # how many count, by learner and problem
            weights = of_problem * (metrics > 0)
            if weights.any(axis=1).all():
                by_problem = values @ of_metric / np.maximum(metrics, 1)
                mean = (weights * by_problem).sum(axis=1) / weights.sum(axis=1)
                ties = rng.random(len(mean))
                counts[np.lexsort([ties, -mean]), np.arange(len(mean))] += 1
        shares = counts / np.maximum(counts.sum(axis=0), 1)
        names = entered.index.get_level_values("model")
        return pd.DataFrame(shares, names, range(1, len(cells) + 1))

    def summary(self) -> "Summary":
        """Return what `compare_table` found, in plain words, to print or to display."""
        from lecturelib.study.table.summary import Summary  # which imports this module

        if "verdict" not in self.run:
            raise ValueError(
                "Only the results of compare_table have a summary; see by_metric()."
            )
        return Summary(self.run)

    def __repr__(self) -> str:
        settings = self.run["settings"]
        return (
            f"<Results of the {settings['preset']} preset: {len(settings['learners'])} "
            f"learners, {len(settings['problems'])} problems, "
            f"{settings['trials']} trials>"
        )


def paired_p_value(differences: Any, overlap: float = 0.0) -> float:
    """Return the two-sided p-value that paired differences have mean 0; NaN for one.

    `overlap` is the ratio of test to training cases when the trials' test sets differ
    but their training sets overlap (Nadeau and Bengio's correction).
    """
    n = len(differences)
    if n < 2:
        return np.nan
    error = np.sqrt(np.var(differences, ddof=1) * (1 / n + overlap))
    if error == 0:
        return float(np.mean(differences) == 0)
    return float(2 * stats.t.sf(abs(np.mean(differences)) / error, n - 1))


def rounded(table: pd.DataFrame) -> pd.DataFrame:
    """Round scores in the one way that the files, the page and the command share."""
    return table.round(3) + 0.0  # which turns −0.0 into 0.0


def save_tables(results: Results, folder: Path) -> None:
    """Write the scores, the two tables and the curves."""
    tables = {
        "scores.csv": results.scores,
        "by_metric.csv": rounded(results.by_metric()).reset_index(),
        "by_problem.csv": rounded(results.by_problem()).reset_index(),
    }
    for name, table in tables.items():
        write_csv(folder / name, table.columns, table.itertuples(index=False))
    write_atomically(
        folder / "curves.json", json.dumps(results.curves, separators=(",", ":"))
    )


def load_results(folder: str | PathLike[str] | None = None) -> Results:
    """Open the output folder of a finished comparison.

    With no folder, open the `paper` run that chapter 7 reports.

    Examples
    --------
    >>> load_results()
    <Results of the paper preset: 10 learners, 11 problems, 5 trials>
    """
    path = material(BOOK_RESULTS) if folder is None else Path(folder)
    run = read_run(path)
    if run["status"] != "finished":
        raise ValueError(f"The study in {path} is not finished; run its command again.")
    texts = dict.fromkeys(["problem", "model", "setting"], original_text)
    scores = pd.read_csv(path / "scores.csv", converters=texts)
    curves = json.loads((path / "curves.json").read_text(encoding="utf-8"))
    return Results(scores, run, curves)


def load_twenty_years_on() -> tuple[Results, pd.DataFrame]:
    """Open the book's run of two newer learners, on the scale of `load_results()`.

    Returns the results, and each trial's test ROC area for our gradient boosting
    (`ours`) and for `lightgbm` with the same hyperparameters.

    Examples
    --------
    >>> results, areas = load_twenty_years_on()
    >>> results.run["settings"]["learners"], len(areas)
    (['GBM', 'ANN-RELU'], 55)
    """
    folder = material(BOOK_RESULTS) / "twenty-years-on"
    return load_results(folder), pd.read_csv(folder / "lightgbm.csv")


def load_paper_tables() -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return Tables 2 and 3 of Caruana and Niculescu-Mizil (2006).

    They are laid out as `Results.by_metric` and `Results.by_problem` are.

    Examples
    --------
    >>> by_metric, by_problem = load_paper_tables()
    >>> float(by_metric.loc[("BST-DT", "platt"), "MEAN"])
    0.896
    """
    folder = material(BOOK_RESULTS)
    return (
        pd.read_csv(folder / "caruana2006_by_metric.csv", index_col=ROW),
        pd.read_csv(folder / "caruana2006_by_problem.csv", index_col=ROW),
    )
