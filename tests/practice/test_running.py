"""What Run and Check say about a reader's program."""

import linecache

import pytest

from lecturelib.practice import report
from lecturelib.practice.running import IMPORTS, LONGEST_MESSAGE, judge, run

CHECK = """\
from lecturelib.practice import expect


def check():
    expect(double(3), 6, "Multiply by 2.", mistakes={"That is the square.": 9})
    assert all(double(n) == 2 * n for n in [0, -1]), "Try a negative number."
"""


def doubling(body):
    return f"def double(x):\n    {body}\n"


def test_a_program_prints_and_leaves_no_variable_to_the_next(capsys):
    assert run("x = 6 * 7\nif __name__ == '__main__':\n    print(x)") == ""
    assert capsys.readouterr().out == "42\n"
    assert run("print(x)").endswith("NameError: name 'x' is not defined")


def test_a_traceback_has_only_the_readers_lines():
    code = "import json\n\ndef read():\n    return json.loads('{')\n\nread()"
    *lines, last = run(code).splitlines()
    assert lines == [
        "Line 6:",
        "    read()",
        "Line 4, in read:",
        "    return json.loads('{')",
    ]
    assert last.startswith("json.decoder.JSONDecodeError")


def test_a_syntax_error_is_pointed_at():
    shown = run("x = 1\nif x = 1:\n    pass")
    assert shown.startswith("Line 2\n    if x = 1:\n") and "^" in shown


def test_a_traceback_stays_short():
    recursion = run("def f():\n    f()\nf()").splitlines()
    assert recursion[:-1] == ["Line 3:", "    f()", "Line 2, in f:", "    f()"]
    assert len(run("raise ValueError('x' * 10**6)")) < LONGEST_MESSAGE + 100


def test_a_missing_module_brings_the_list_of_those_there_are():
    assert run("import no_such_module").endswith(f"'no_such_module'\n{IMPORTS}")


@pytest.mark.parametrize(
    "body, outcome, hint",
    [
        ("return 2 * x", "right", ""),
        ("return x", "wrong", "Multiply by 2."),
        ("return x * x", "wrong", "That is the square."),
        ("return 2 * abs(x)", "wrong", "Try a negative number."),
        ("2 * x", "wrong", "The function returned nothing. Is a `return` missing?"),
    ],
)
def test_check_names_the_mistake(body, outcome, hint):
    verdict = judge(doubling(body), CHECK)
    assert (verdict["outcome"], verdict["hint"]) == (outcome, hint)


def test_check_shows_the_difference_and_not_what_its_calls_print(capsys):
    verdict = judge(doubling("print('called'); return x"), CHECK)
    assert verdict["detail"] == "Expected 6, but got 3."
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    "code, hint, detail",
    [
        ("1 / 0", "Your code stopped", "Line 1:"),
        ("raise SystemExit", "Your code stopped", "Line 1:"),
        (doubling("return y"), "called your code", "Line 2, in double:"),
        (doubling("assert x < 0"), "called your code", "Line 2, in double:"),
        (doubling("raise SystemExit"), "called your code", "Line 2, in double:"),
        ("def twice(x): pass", "needs `double`", ""),
        ("def double(): pass", "its arguments", "TypeError: double() takes 0"),
    ],
)
def test_a_crash_is_told_apart_from_a_wrong_answer(code, hint, detail):
    verdict = judge(code, CHECK)
    assert verdict["outcome"] == "error"
    assert hint in verdict["hint"] and verdict["detail"].startswith(detail)


@pytest.mark.parametrize(
    "body, printed",
    [
        ("return 2 * x", "Correct.\n"),
        ("return x", "Not yet. Multiply by 2.\nExpected 6, but got 3.\n"),
        ("return x / 0", "\nLine 2, in double:\n    return x / 0\nZeroDivisionError"),
    ],
)
def test_a_notebook_gets_the_same_verdicts(body, printed, capsys, monkeypatch):
    variables = {}
    for cell, code in [("cell 1", doubling(body)), ("cell 2", CHECK)]:
        monkeypatch.setitem(linecache.cache, cell, (0, None, code.split("\n"), cell))
        exec(compile(code, cell, "exec"), variables)
    for _ in range(2):
        report(variables["check"])
    assert printed in capsys.readouterr().out


def test_in_a_notebook_the_hint_waits_for_the_second_run(capsys):
    for cell in ("first run", "second run"):  # Jupyter compiles the cell each time
        code = "def check():\n    assert False, 'A secret.'\nreport(check)"
        exec(compile(code, cell, "exec"), {"report": report})
    assert capsys.readouterr().out.splitlines() == [
        "Not yet. For a hint, run this cell again.",
        "Not yet. A secret.",
    ]
