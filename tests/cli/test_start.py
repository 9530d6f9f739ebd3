"""`lecturelib start`."""

import nbformat
import pytest
from typer.testing import CliRunner

from lecturelib._material import material
from lecturelib.cli import app
from lecturelib.course.assignments import sources


def run(*arguments):
    words = [str(argument) for argument in arguments]
    return CliRunner().invoke(app, words, catch_exceptions=False)


def test_start_copies_the_course_and_no_solutions(tmp_path):
    folder = tmp_path / "Zoë's course" / "new"
    assert "jupyter lab" in run("start", folder).output
    book = material("book")
    pages = {*book.rglob("*.ipynb"), *book.rglob("*.md")} - {*book.glob("slides/*")}
    assert not (folder / "book/slides").exists()  # their notes are for the instructor
    for page in pages:
        copy = folder / "book" / page.relative_to(book).with_suffix(".ipynb")
        nbformat.validate(nbformat.read(copy, 4))
    assert not list(folder.rglob("*.md"))
    handouts = sorted((folder / "exercises").iterdir())
    assert [path.stem for path in handouts] == list(sources())
    for path in handouts:
        nbformat.validate(nbformat.read(path, 4))
        assert b"YOUR CODE HERE" in path.read_bytes()
        assert b"BEGIN " not in path.read_bytes()


def test_start_again_keeps_work_and_restores_what_is_gone(tmp_path):
    run("start", tmp_path)
    mine, gone = sorted((tmp_path / "exercises").iterdir())[:2]
    mine.write_text("my work")
    gone.unlink()
    output = run("start", tmp_path).output
    assert mine.read_text() == "my work" and gone.exists()
    assert "Copied 1 file " in output and "Kept your version" in output
    assert f"  {mine.relative_to(tmp_path)}\n" in output and gone.name not in output


def test_start_refuses_a_file_in_place_of_a_folder(tmp_path):
    (tmp_path / "exercises").touch()
    with pytest.raises(ValueError, match="exercises is a file"):
        run("start", tmp_path)
    assert not (tmp_path / "book").exists()
