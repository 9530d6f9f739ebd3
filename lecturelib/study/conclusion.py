"""From the records of all the pieces to a study's results."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from os import PathLike
from typing import Any

import pandas as pd

from lecturelib.study import noise, selection
from lecturelib.study.plan import Plan
from lecturelib.study.results import Results, load_results
from lecturelib.study.scoring import Record
from lecturelib.study.selection import Piece


def conclude_run(
    plan: Plan,
    run: dict[str, Any],
    records: Mapping[Piece, Record],
    earlier: dict[str, Any] | None,
    progress: bool,
) -> Results:
    """Return the results. `earlier` is the folder's run.json, if it had one."""
    failures = [
        {"problem": piece.problem, "trial": piece.trial, "model": piece.model, **row}
        for piece, record in records.items()
        for row in record["settings"]
        if "error" in row
    ]
    chosen, curves = selection.select(records)
    for name in plan.problems:
        if name not in set(chosen["problem"]):
            error = next(each["error"] for each in failures if each["problem"] == name)
            raise ValueError(f"Every setting failed on {name}, the first with {error}")
    scales = run.get("scales") or _scales(plan, chosen, _measured(earlier), progress)
    seconds: dict[str, float] = defaultdict(float)
    warned: Counter[tuple[str, str]] = Counter()
    for piece, record in records.items():
        seconds[piece.model] += record["seconds"]
        warned.update((piece.model, message) for message in record["warnings"])
    run = {
        **run,
        "status": "finished",
        "time": {
            **run["time"],
            "cpu_seconds": {k: round(v, 1) for k, v in seconds.items()},
        },
        "scales": scales,
        "failures": failures,
        "warnings": [
            {"model": model, "message": message, "pieces": count}
            for (model, message), count in warned.most_common()
        ],
    }
    return Results(selection.normalise(chosen, scales), run, curves)


def _measured(earlier: dict[str, Any] | None) -> dict[str, Any]:
    """Return a finished run's own gains and noise. Format 1 did not pair them."""
    if earlier is None or earlier["format_version"] == 1 or "scale_of" in earlier:
        return {}
    return earlier.get("scales", {})


def _scales(
    plan: Plan, chosen: pd.DataFrame, measured: Mapping[str, Any], progress: bool
) -> dict[str, Any]:
    if progress and not measured:
        print("Testing the best models against the baseline.", flush=True)
    scales = {}
    for name, problem in plan.problems.items():
        rows = chosen[chosen["problem"] == name]
        zero = selection.baseline(problem.y, plan.splits[name])
        gains = measured.get(name) or noise.gains(plan, name, rows)
        scales[name] = selection.scales(rows, zero, gains)
    return scales


def borrowed_scales(
    run: Mapping[str, Any], source: Results | str | PathLike[str]
) -> dict[str, Any]:
    """Return the keys of run.json that put a planned run on another study's scale."""
    other = (source if isinstance(source, Results) else load_results(source)).run
    for name in run["data"]:
        if name not in other["data"]:
            raise ValueError(f"The study that sets the scale has no problem {name!r}.")
        if any(run[key][name] != other[key][name] for key in ("data", "seeds")):
            raise ValueError(
                f"The study that sets the scale has other data or splits for {name}; "
                "use the same preset, trials and seed."
            )
    return {
        "scale_of": other.get("scale_of", other["settings"]["learners"]),
        "scales": {name: other["scales"][name] for name in run["data"]},
    }
