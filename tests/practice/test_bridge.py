"""The door through which a page calls Python."""

import json
import sys

import pytest

from lecturelib.practice import bridge


@pytest.fixture(autouse=True)
def own_stdin(monkeypatch):
    monkeypatch.setattr(sys, "stdin", sys.stdin)


def call(module, name, *arguments):
    shown = []
    reply = bridge.call(module, name, json.dumps(arguments), shown.append)
    return json.loads(reply), "".join(shown)


def run(code):
    return call("lecturelib.practice.running", "run", code)


def test_arrays_come_back_as_lists():
    assert call("numpy", "cumsum", [1, 2, 3]) == ({"result": [1, 3, 6]}, "")


def test_both_streams_are_shown_in_order():
    code = "import sys\nprint(1)\nprint(2, file=sys.stderr)\nprint(3)"
    assert run(code) == ({"result": ""}, "1\n2\n3\n")


@pytest.mark.parametrize(
    "code", ["print('x' * 10**6)", "for _ in range(10**5): print()"]
)
def test_a_flood_is_cut_once(code):
    _, shown = run(code)
    assert shown[bridge.MOST_OUTPUT :] == bridge.CUT


def test_output_that_just_fits_is_whole():
    _, shown = run(f"print('x' * {bridge.MOST_OUTPUT - 1})")
    assert len(shown) == bridge.MOST_OUTPUT


def test_help_still_works_after_exit():
    assert run("exit()")[0]["result"].startswith("Line 1:")
    reply, shown = run("help(len)")
    assert reply == {"result": ""} and "number of items" in shown


def test_no_failure_escapes():
    assert run("raise KeyboardInterrupt")[0]["error"].endswith("KeyboardInterrupt")
    assert "ValueError" in call("builtins", "float", "nan")[0]["error"]  # it is no JSON
