"""A study's output folder, which belongs to one set of settings and data."""

import contextlib
import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import filelock

from lecturelib._storage import write_atomically
from lecturelib._typing import Array
from lecturelib.study.scoring import Record

FORMAT = 2
LOCK = ".lock"
OUTPUTS = (
    "by_metric.csv",
    "by_problem.csv",
    "scores.csv",
    "curves.json",
    "report.html",
)
# What must be unchanged for a run to be resumed, and how a refusal names it.
IDENTITY = {"data": "data", "grids": "grids of settings"}


def read_run(folder: Path) -> dict[str, Any]:
    """Return the folder's run.json, if this version of lecturelib can understand it."""
    file = folder / "run.json"
    if not file.is_file():
        raise FileNotFoundError(f"{folder} holds no study: it has no run.json.")
    try:
        run = json.loads(file.read_text(encoding="utf-8"))
        version = int(run["format_version"])
    except (ValueError, KeyError, TypeError):
        raise ValueError(
            f"{file} is damaged, or was not written by lecturelib."
        ) from None
    if version > FORMAT:
        raise ValueError(
            f"{file} has format {version}, and this lecturelib reads up to {FORMAT}; "
            "upgrade lecturelib."
        )
    if missing := {"status", "settings", "data", "grids"} - run.keys():
        raise ValueError(f"{file} is damaged: it lacks {', '.join(sorted(missing))}.")
    return run


def write_run(folder: Path, run: dict[str, Any]) -> None:
    text = json.dumps(run, indent=1, ensure_ascii=False, allow_nan=False)
    write_atomically(folder / "run.json", text + "\n")


@contextlib.contextmanager
def only_writer(folder: Path) -> Iterator[None]:
    """Keep other runs out. The system frees the lock if this process is killed."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(folder / LOCK)
    try:
        held = lock.acquire(blocking=False)
    except filelock.Timeout:
        raise BlockingIOError(
            f"Another comparison is writing to {folder}: wait for it to finish, or "
            "choose another output folder."
        ) from None
    with held:
        yield


def holds_results(folder: Path) -> list[str]:
    return [name for name in (*OUTPUTS, "pieces") if (folder / name).exists()]


def recorded_learners(folder: Path) -> list[str] | None:
    """Return the learners of the study that has results here, if there is one."""
    if not ((folder / "run.json").is_file() and holds_results(folder)):
        return None
    return read_run(folder)["settings"].get("learners")


def claim(folder: Path, run: dict[str, Any]) -> dict[str, Any] | None:
    """Refuse a folder that holds other results. Return the run to resume, if any."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file; the output must be a folder.")
    present = holds_results(folder)
    if not (folder / "run.json").exists():
        if present:
            raise FileExistsError(
                f"{folder} already holds a {present[0]} that is no part of a study; "
                "choose another output folder."
            )
        return None
    earlier = read_run(folder)
    if not present:  # a dry run, or one that stopped before it had a result
        return None
    before, now = (
        {"split": "at random", **each["settings"]} for each in (earlier, run)
    )
    differences = [
        f"{name} {_written(before.get(name))}, not {_written(value)}"
        for name, value in now.items()
        if before.get(name) != value
    ] or [
        f"other {words}" for key, words in IDENTITY.items() if earlier[key] != run[key]
    ]
    if differences:
        raise ValueError(
            f"{folder} holds a study made with {'; '.join(differences)}: "
            "choose another output folder, or delete this one."
        )
    return earlier


def _written(value: Any) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


def began_with_format(earlier: dict[str, Any] | None) -> int:
    if earlier is None:
        return FORMAT
    return earlier.get("began_with_format", earlier["format_version"])


class Pieces:
    """A run's records, each saved with a hash of its settings, data and grids."""

    def __init__(self, folder: Path, run: dict[str, Any]) -> None:
        self._folder = folder / "pieces"
        self._study = _hash([run[key] for key in ("settings", *IDENTITY)])
        self._may_be_unmarked = run["began_with_format"] == 1

    def read(self, piece: tuple[Any, ...], y_test: Array) -> Record | None:
        """Return a piece's record; None if it is missing, damaged or not ours."""
        try:
            saved = json.loads(self._file(piece).read_text(encoding="utf-8"))
            if "study" in saved:
                ours = saved["study"] == self._study
            else:
                ours = self._may_be_unmarked and _counted(saved["record"], y_test)
            return saved["record"] if ours and saved["piece"] == list(piece) else None
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None

    def write(self, piece: tuple[Any, ...], record: Record) -> None:
        saved = {"study": self._study, "piece": piece, "record": record}
        write_atomically(self._file(piece), json.dumps(saved, separators=(",", ":")))

    def _file(self, piece: tuple[Any, ...]) -> Path:
        # A learner's or a problem's name may hold anything, so it is no file name.
        return self._folder / f"{_hash(piece)[:24]}.json"


def _counted(record: Record, y_test: Array) -> bool:
    """Say whether a record counted these test labels: all that format 1 can show."""
    if not record["curves"]:  # every setting failed
        return True
    cases, _, positives = record["curves"]["none RMS"]
    return (sum(cases), sum(positives)) == (len(y_test), y_test.sum())


def _hash(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
