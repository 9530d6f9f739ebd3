"""Carry out a plan: train what is not yet saved, then write the tables and report."""

import contextlib
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import loky

from lecturelib._typing import ArrayLike
from lecturelib.datasets import Dataset
from lecturelib.models._base import check_number
from lecturelib.study import folder, workers
from lecturelib.study.conclusion import borrowed_scales, conclude_run
from lecturelib.study.learners import Learner
from lecturelib.study.plan import Plan, make_plan
from lecturelib.study.progress import with_progress
from lecturelib.study.results import Results, save_tables
from lecturelib.study.scoring import Record
from lecturelib.study.selection import Piece


def compare(
    out: str | PathLike[str] | None = None,
    *,
    preset: str = "quick",
    problems: Sequence[str | Dataset] | None = None,
    learners: Sequence[str | Learner] | None = None,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
    trials: int = 5,
    seed: int = 0,
    scale_of: Results | str | PathLike[str] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> Results:
    """Compare learners by the protocol of Caruana and Niculescu-Mizil (2006).

    Parameters
    ----------
    out : the folder for the tables and the report. Each finished piece is saved there,
        so the same call resumes an interrupted run. Without it, nothing is kept.
    preset : "quick", "standard" or "paper": the problems, the grids and the sizes.
    problems : names, or your own `Dataset`s with labels 0 and 1; by default, those
        of the preset.
    learners : names from `LEARNERS`, "GBM" (gradient boosting), "ANN-RELU" (a ReLU
        network trained with Adam), or your own `Learner`s; by default the paper's ten.
    groups : for a single problem, each row's group, such as its patient. No group is
        then in two of the training, validation and test parts.
    times : for a single problem, each row's time, as a number or a date. Each trial
        then trains on the past, and tests on what follows.
    trials : the number of splits of each problem.
    seed : decides the splits and the learners' random choices.
    scale_of : a finished study of the same data and splits, or its folder. Scores are
        then normalised on its scale, where a better learner can pass 1.
    jobs : the number of worker processes; by default, one a core.
    scheduler : the address of a Dask scheduler, to use its workers instead.
    progress : whether to show the progress and the time left.

    Examples
    --------
    >>> options = {"trials": 1, "jobs": 1, "progress": False}
    >>> results = compare(problems=["breast_cancer"], learners=["LR", "NB"], **options)
    >>> results.by_metric().shape
    (6, 10)
    """
    plan = make_plan(preset, problems, learners, trials, seed, groups, times)
    run = plan.describe()
    if scale_of is not None:
        run |= borrowed_scales(run, scale_of)
    return carry_out(plan, run, out, jobs, scheduler, progress)


def carry_out(
    plan: Plan,
    run: dict[str, Any],
    out: str | PathLike[str] | None,
    jobs: int | None,
    scheduler: str | None,
    progress: bool,
    conclude: Callable[[Results, Mapping[Piece, Record]], Any] | None = None,
) -> Results:
    """Run or resume the plan that `run`, the contents of run.json, describes.

    `conclude` returns more keys for run.json, once everything is trained.
    """
    if jobs is not None:
        check_number("jobs", jobs, integer=True, at_least=1)
        if scheduler is not None:
            raise ValueError(
                "Give jobs or a scheduler, not both: a cluster has its workers."
            )
    with contextlib.ExitStack() as stack:
        path = Path(stack.enter_context(TemporaryDirectory()) if out is None else out)
        folder.claim(path, run)  # so that a folder that is refused gets no lock file
        stack.enter_context(folder.only_writer(path))
        earlier = folder.claim(path, run)
        run = _begun(run, earlier)
        # A worker takes seconds to start. A small trial of our own learners, such as a
        # chapter runs, has no need of its protection from a crash.
        here = jobs == 1 and out is None and plan.has_only_our_estimators()
        records = _train(plan, run, path, 0 if here else jobs, scheduler, progress)
        results = conclude_run(plan, run, records, earlier, progress)
        if conclude is not None:
            if progress:
                print("Examining the winner.", flush=True)
            results.run.update(conclude(results, records))
        if out is not None:
            _save(results, path)
    return results


def _save(results: Results, path: Path) -> None:
    # Imported here, so that each worker starts without loading matplotlib.
    from lecturelib.study.report import write_report

    save_tables(results, path)
    write_report(results, path / "report.html")
    folder.write_run(path, results.run)


def _begun(run: dict[str, Any], earlier: dict[str, Any] | None) -> dict[str, Any]:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    return {
        **run,
        "status": "running",
        "began_with_format": folder.began_with_format(earlier),
        "time": earlier["time"] if earlier else {"started": now, "wall_seconds": 0.0},
    }


def _train(
    plan: Plan,
    run: dict[str, Any],
    path: Path,
    jobs: int | None,
    scheduler: str | None,
    progress: bool,
) -> dict[Piece, Record]:
    """Return every piece's record, in order, running those that are not yet saved."""
    pieces, saved, records = plan.pieces(), folder.Pieces(path, run), {}
    for piece in pieces:
        tested = plan.splits[piece.problem][piece.trial - 1].test
        if record := saved.read(piece, plan.problems[piece.problem].y[tested]):
            records[piece] = record
    if waiting := [piece for piece in pieces if piece not in records]:
        if progress:
            print(_announcement(run, len(pieces), len(records)), flush=True)
        with _workers(plan, waiting, jobs, scheduler) as finished, _timed(path, run):
            if progress:
                finished = with_progress(finished, waiting, len(pieces))
            for piece, record in finished:
                saved.write(piece, record)
                records[piece] = record
    return {piece: records[piece] for piece in pieces}


def _announcement(run: dict[str, Any], pieces: int, saved: int) -> str:
    models = sum(each["settings"] for each in run["grids"].values())
    models *= run["settings"]["trials"]
    resuming = f"; {saved:,} are saved already" if saved else ""
    return f"Training {models:,} models in {pieces:,} pieces{resuming}."


@contextlib.contextmanager
def _workers(
    plan: Plan, waiting: list[Piece], jobs: int | None, scheduler: str | None
) -> Iterator[Iterator[tuple[Piece, Record]]]:
    with contextlib.ExitStack() as stack:
        if jobs == 0:  # no worker process
            finished = workers.run_here(plan.jobs(waiting))
        elif scheduler is None:
            processes = min(jobs or loky.cpu_count(), len(waiting))
            finished = workers.run_locally(plan.jobs(waiting), processes)
        else:
            client = stack.enter_context(workers.cluster(scheduler))
            finished = workers.run_on_cluster(plan.jobs(waiting), client)
        stack.callback(finished.close)
        yield ((job.key, record) for job, record in finished)


@contextlib.contextmanager
def _timed(path: Path, run: dict[str, Any]) -> Iterator[None]:
    """Keep run.json on disk, and add the time spent to it even after Ctrl-C."""
    start = time.monotonic()
    folder.write_run(path, run)
    try:
        yield
    finally:
        seconds = run["time"]["wall_seconds"] + time.monotonic() - start
        run["time"]["wall_seconds"] = round(seconds, 1)
        folder.write_run(path, run)
