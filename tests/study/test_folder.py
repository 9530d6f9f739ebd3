"""A folder has one writer, and a saved piece belongs to its data."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

from lecturelib.study import (
    LEARNERS,
    compare,
    compare_table,
    folder,
    load_results,
    workers,
)
from lecturelib.study.table import TableStudy

pytestmark = pytest.mark.usefixtures("in_process")

RELEASED = Path(__file__).parents[1] / "released"


@pytest.fixture(autouse=True)
def no_report(monkeypatch):
    monkeypatch.setattr("lecturelib.study.report.write_report", lambda *_: None)


def run(out, data, **options):
    return compare(
        out, problems=[data], learners=["NB"], trials=2, progress=False, **options
    )


def pieces(out):
    return {file.name: file.read_bytes() for file in (out / "pieces").iterdir()}


def test_a_second_run_is_refused_while_the_first_is_writing(
    tmp_path, blobs, monkeypatch
):
    frame = pd.read_csv(RELEASED / "format-1/table-with-pieces/cures.csv")
    dry = TableStudy(frame, "cured", {}, "quick", ["NB"], 1, 0)

    def interrupted(jobs, processes):
        with pytest.raises(OSError, match="Another comparison is writing"):
            run(tmp_path, blobs(gap=3))
        with pytest.raises(OSError, match="Another comparison is writing"):
            dry.dry_run(tmp_path)
        yield from workers.run_here(jobs)

    monkeypatch.setattr(workers, "run_locally", interrupted)
    first = run(tmp_path, blobs())
    assert load_results(tmp_path).run == first.run
    assert run(tmp_path, blobs()).scores.equals(first.scores)  # the lock is free again


def test_another_studys_piece_is_run_again(tmp_path, blobs):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    before = run(ours, blobs())
    run(theirs, replace(blobs(), X=blobs().X[::-1]))
    marked, unmarked = pieces(theirs)
    shutil.copy(theirs / "pieces" / marked, ours / "pieces")
    saved = json.loads(pieces(theirs)[unmarked])
    del saved["study"]
    (ours / "pieces" / unmarked).write_text(json.dumps(saved))
    assert run(ours, blobs()).scores.equals(before.scores)


def test_another_split_is_refused(tmp_path, blobs):
    run(tmp_path, blobs(), groups=range(300))
    with pytest.raises(ValueError, match="split group, not at random"):
        run(tmp_path, blobs())
    with pytest.raises(ValueError, match="other data"):
        run(tmp_path, blobs(), groups=[row // 2 for row in range(300)])


@pytest.fixture
def first_release(tmp_path):
    return Path(
        shutil.copytree(RELEASED / "format-1/table-with-pieces", tmp_path / "a")
    )


def resume(out):
    options = {"learners": ["NB"], "trials": 2, "progress": False}
    return compare_table(out / "cures.csv", "cured", out, **options)


def test_a_table_begun_by_the_first_release_resumes_with_its_pieces(first_release):
    expected = pd.read_csv(first_release / "scores.csv")
    lost, kept = sorted(old := pieces(first_release))
    (first_release / "pieces" / lost).unlink()
    for _ in range(2):  # the second time, run.json has the present format
        results = resume(first_release)
        # The noise rule is applied afresh, and it decides which scores are normalised.
        both = results.scores.notna() & expected.notna()
        assert both["test"].all() and both["normalised"].any()
        pd.testing.assert_frame_equal(results.scores[both], expected[both], atol=1e-4)
        assert pieces(first_release)[kept] == old[kept]
    assert results.run["format_version"] == folder.FORMAT
    assert "clearly relies on 'dose'" in results.summary().reliance.before


def test_a_table_gets_gradient_boosting_unless_its_folder_began_without(
    first_release, tmp_path, monkeypatch
):
    monkeypatch.setattr(TableStudy, "carry_out", lambda study, *_: study.run)

    def learners(out):
        run = compare_table(first_release / "cures.csv", "cured", out, progress=False)
        return run["settings"]["learners"]

    run = folder.read_run(first_release)
    run["settings"]["learners"] = list(LEARNERS)
    folder.write_run(first_release, run)
    assert learners(first_release) == list(LEARNERS)
    assert learners(None) == learners(tmp_path / "new") == [*LEARNERS, "GBM"]


def test_a_first_release_piece_that_counted_other_rows_is_run_again(first_release):
    file = next((first_release / "pieces").iterdir())
    saved = json.loads(file.read_text())
    saved["record"]["curves"]["none RMS"][2][0] += 1
    file.write_text(json.dumps(saved))
    resume(first_release)
    assert "study" in json.loads(file.read_text())


def test_a_folder_of_format_2_opens_and_resumes(tmp_path):
    out = Path(shutil.copytree(RELEASED / "format-2/table", tmp_path / "a"))
    stored, old = load_results(out), pieces(out)
    assert "split by time ('seen')" in stored.summary().split
    file = RELEASED / "format-1/table-with-pieces/cures.csv"
    again = compare_table(file, "cured", out, time="seen", learners=["NB"], trials=1)
    pd.testing.assert_frame_equal(again.scores, stored.scores)
    assert pieces(out) == old
