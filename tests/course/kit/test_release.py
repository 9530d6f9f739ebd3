"""`lecturelib new` and `lecturelib release`."""

import json
import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell
from typer.testing import CliRunner

from lecturelib.cli import app
from lecturelib.course.assignments import grade_id, handout_text, sources
from lecturelib.course.autograde.assignment import load_assignment
from lecturelib.course.kit.faults import leaks
from lecturelib.course.kit.hosted import wheel_address
from lecturelib.course.kit.new import new_assignment
from lecturelib.course.kit.wheel import WHEEL_NAME, write_wheel
from lecturelib.course.starting import exercise_files
from lecturelib.course.student_version import USUAL, cut_regions

SOLUTION = (
    "wrong = y != predicted\nreturn (wrong[y == 1].mean() + wrong[y == 0].mean()) / 2"
)


def run(*arguments):
    words = [str(argument) for argument in arguments]
    return CliRunner().invoke(app, words, catch_exceptions=False).output


def edit(path, name, old, new):
    notebook = nbformat.read(path, 4)
    (cell,) = [cell for cell in notebook.cells if grade_id(cell) == name]
    assert old in cell.source
    cell.source = cell.source.replace(old, new)
    nbformat.write(notebook, path)


@pytest.fixture
def mine(tmp_path):
    return new_assignment("hw1", tmp_path / "mine")


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("Zoë's course")
    run("new", "hw1", "--source", folder / "mine")
    (folder / "mine/hw1/data.csv").write_text("x,y\n1,0\n")
    address = ["--install-from", "https://example.org/it's here/"]
    run("release", "--out", folder / "kit", "--source", folder / "mine", *address)
    return folder / "kit"


@pytest.mark.slow
def test_the_kit_has_the_book_the_instructors_own_work_and_one_wheel(kit):
    assert {path.name for path in kit.iterdir()} == {"book", "exercises", WHEEL_NAME}
    assert {p.name for p in (kit / "exercises").iterdir()} == {"hw1.ipynb", "data.csv"}
    with ZipFile(kit / WHEEL_NAME) as wheel:
        inside = {name for name in wheel.namelist() if "/exercises/" in name}
    assert inside == {
        f"lecturelib/_files/exercises/handouts/{name}"
        for name in ("hw1.ipynb", "data.csv")
    }
    assert "exercises/hw1.ipynb" in (kit / "book/index.ipynb").read_text("utf-8")
    assert "exercises/06" not in (kit / "book/06-svm/index.ipynb").read_text("utf-8")


@pytest.mark.slow
def test_every_notebook_with_code_opens_by_installing(kit):
    notebooks = [nbformat.read(path, 4) for path in kit.rglob("*.ipynb")]
    runnable = [n for n in notebooks if any(c.cell_type == "code" for c in n.cells)]
    assert len(runnable) >= 15
    for notebook in runnable:
        nbformat.validate(notebook)
        assert f"it's here/{WHEEL_NAME}" in notebook.cells[0].source
        compile(notebook.cells[0].source, "cell", "exec")


@pytest.mark.slow
def test_a_second_release_replaces_the_first_and_nothing_else(kit, mine, tmp_path):
    again = shutil.copytree(kit, tmp_path / "kit")
    command = ["release", "--out", again, "--source", mine.parents[1]]
    for path in (again / "exercises/hw1.ipynb", again / "solutions.txt"):
        path.write_text("my work")
        with pytest.raises(ValueError, match=f"{path.name} is not as `release` wrote"):
            run(*command)
        assert path.read_text() == "my work"
        path.unlink()
    run(*command)
    assert [path.name for path in (again / "exercises").iterdir()] == ["hw1.ipynb"]


@pytest.mark.slow
def test_a_failed_proof_names_each_cell_and_writes_nothing(mine, tmp_path):
    edit(mine, "q1-grade", "0.35", "0.4")
    other = new_assignment("hw2", tmp_path / "mine")
    edit(other, "q1-grade", "checks.grade(hidden_tests)", "")
    with pytest.raises(ValueError) as refusal:
        run("release", "--out", tmp_path / "kit", "--source", tmp_path / "mine")
    assert "hw1, cell q1-grade: the solution fails" in str(refusal.value)
    assert "hw2, cell q1-grade: a blank notebook earns 10 of" in str(refusal.value)
    assert not (tmp_path / "kit").exists()


def found_leaks(path, **files):
    assignment = load_assignment(path.stem, path, [])
    files = {path.name: handout_text(path).encode(), **files}
    return "\n".join(leaks(assignment, path, files))


@pytest.mark.parametrize("path", sources().values(), ids=sources())
def test_the_courses_assignments_leak_nothing(path):
    assert found_leaks(path) == ""


def test_a_misspelt_delimiter_is_found(mine):
    for end in ("BEGIN", "END"):
        edit(mine, "q1-grade", f"{end} HIDDEN TESTS", f"{end} Hidden test")
    assert 'cell q1-grade: "### BEGIN Hidden test" is misspelt' in found_leaks(mine)


def test_a_solution_in_another_cell_or_in_a_file_is_found(mine):
    assert found_leaks(mine) == ""
    assert "the file key gives away" in found_leaks(mine, key=SOLUTION.encode())
    notebook = nbformat.read(mine, 4)
    notebook.cells.insert(0, new_markdown_cell(f"A draft:\n\n{SOLUTION}"))
    nbformat.write(notebook, mine)
    assert "cell q1-answer: cell 1 gives away its answer" in found_leaks(mine)


def test_the_students_wheel_holds_no_solution_hidden_test_or_template(tmp_path):
    with ZipFile(write_wheel(tmp_path, exercise_files())) as wheel:
        files = {name: wheel.read(name) for name in wheel.namelist()}
    assert not [name for name in files if re.search("/(source|template|slides)/", name)]
    for name, content in files.items():
        if name.endswith(".ipynb"):
            cells = json.loads(content)["cells"]
            files[name] = "\n".join("".join(c["source"]) for c in cells).encode()
    everything, secrets = b"".join(files.values()), []
    for path in sources().values():
        for cell in nbformat.read(path, 4).cells:
            secrets += [cut_regions(cell.source, marks)[1] for marks in USUAL[:3]]
    secrets = [text.strip() for text in secrets if text.count("\n") > 1]
    assert len(secrets) > 80
    assert not [text for text in secrets if text.encode() in everything]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--install-from", "example.org/kit"], "must start with https://"),
        (["--install-from", "https://example.org/get?id=3"], "address that ends in"),
        (["--source", "."], "--out must lie outside"),
        (["--source", "nowhere"], "nowhere"),
    ],
)
def test_a_mistake_is_named(options, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises((ValueError, OSError), match=message):
        run("release", "--out", "kit", *options)
    assert not Path("kit").exists()


def test_the_address_is_the_wheels_or_its_folders():
    whole = f"https://example.org/a/{WHEEL_NAME}"
    assert wheel_address(whole) == wheel_address("https://example.org/a/") == whole


def test_a_copy_of_an_assignment_takes_its_new_name_and_keeps_its_links(tmp_path):
    path = new_assignment("resit", tmp_path, like="06-svm")
    text = path.read_text(encoding="utf-8")
    assert json.loads(text)["metadata"]["lecturelib"]["assignment"] == "resit"
    assert "check exercises/resit.ipynb" in text and "../book/06-svm/index" in text
    for name, like, message in [
        ("resit", None, "exists already"),
        ("../up", None, "cannot name"),
        ("x", "08-gans", "--like takes one of"),
    ]:
        with pytest.raises(ValueError, match=message):
            new_assignment(name, tmp_path, like)
    assert path.read_text(encoding="utf-8") == text


@pytest.mark.parametrize("page", ["book/index.md", "docs/instructors.md"])
def test_the_instructions_name_this_versions_wheel(page):
    text = (Path(__file__).parents[3] / page).read_text(encoding="utf-8")
    assert set(re.findall(r"lecturelib-\S+\.whl", text)) == {WHEEL_NAME}
