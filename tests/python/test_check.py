"""`check` and `assert_correct`, on code that is alive in this interpreter."""

import ast
import inspect
import logging
import random
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest

import lifelab

AROUND = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]


def right(array):
    count = sum(np.roll(array, shift, (0, 1)) for shift in AROUND)
    return ((count == 3) | (count == 2) & (array == 1)).astype(int)


def crowded(board):
    rows, cols = len(board), len(board[0])
    new = [[0] * cols for _ in range(rows)]
    for r in range(rows):
        for c in range(cols):
            count = sum(board[(r + i) % rows][(c + j) % cols] for i, j in AROUND)
            if count == 3 or (board[r][c] and count < 3):  # <script>
                new[r][c] = 1
    return new


def blind(array):
    count = sum(np.roll(array, shift, (0, 1)) for shift in AROUND)
    count[:, 0] -= np.roll(array, (1, -1), (0, 1))[:, 0]
    return ((count == 3) | (count == 2) & (array == 1)).astype(int)


def test_right_code_is_correct_for_its_own_rule_and_edges():
    report = lifelab.check(right)
    assert (report.verdict, report.bugs, report.lines, report.counterexample) == ("correct", [], [], None)
    assert lifelab.check(right, edges="dead").bugs == ["wrapped-edges"]
    assert lifelab.check(right, rule="HighLife").bugs == ["wrong-rule"]
    assert lifelab.check(right, assignment="evolve").points == 10


def test_a_report_gives_the_line_and_never_the_fix():
    report = lifelab.check(crowded)
    assert (report.verdict, report.bugs) == ("wrong", ["wrong-rule"])
    assert report.lines[0] == crowded.__code__.co_firstlineno + 6
    assert "count < 3" in str(report)
    assert "count == 2" not in str(report)
    assert "<script>" not in report._repr_html_()
    assert report._repr_html_().count("<img") == 3
    assert not report


def test_the_counterexample_is_one_and_is_smallest():
    board = lifelab.check(crowded).counterexample
    assert crowded(board) != lifelab.step(board).tolist()
    assert (np.shape(board), np.sum(board)) == ((3, 3), 1)


def test_a_bug_in_no_catalogue_is_measured():
    report = lifelab.check(blind)
    assert report.bugs == ["edge-slip"]
    assert report.parts[0]["measured"][0].startswith("In column 0, flipping the upper-right neighbour never")
    assert not np.array_equal(blind(report.counterexample), lifelab.step(report.counterexample))


def test_cells_counted_many_times_are_not_taken_for_another_rule():
    def diagonal(array):
        count = sum(np.roll(array, (i, i), (0, 1)) for i, _ in AROUND)
        return ((count == 3) | (count == 2) & (array == 1)).astype(int)

    report = lifelab.check(diagonal)
    assert report.bugs == ["missing-neighbour"]
    assert "Some neighbours are left out" in str(report)


def test_another_solution_beside_it_does_not_stand_in(tmp_path):
    source = inspect.getsource(crowded)
    mended = source.replace("crowded", "mended").replace("count < 3", "count == 2")
    (tmp_path / "two.py").write_text(f"AROUND = {AROUND}\n{source}{mended}")
    both = runpy.run_path(str(tmp_path / "two.py"))
    assert [lifelab.check(both[name]).verdict for name in ("crowded", "mended")] == ["wrong", "correct"]


def test_a_function_without_source_is_still_checked():
    space = {"np": np, "AROUND": AROUND}
    exec("def f(a):\n n = sum(np.roll(a, s, (0, 1)) for s in AROUND)\n return (n == 3) * 1", space)
    assert (lifelab.check(space["f"]).bugs, lifelab.check(space["f"]).lines) == (["wrong-rule"], [])


def test_what_cannot_be_called_is_not_wrong():
    assert lifelab.check(lambda name, age, town: f"{name} of {town} is {age}").verdict == "not-run"
    with pytest.raises(TypeError, match="brackets"):
        lifelab.check(right(np.zeros((3, 3))))
    with pytest.raises(ValueError, match="evolve, evolution or emergence"):
        lifelab.check(right, assignment="evolv")


def test_assert_correct_raises_the_report():
    lifelab.assert_correct(right)
    with pytest.raises(AssertionError, match="wrapped-edges"):
        lifelab.assert_correct(right, edges="dead")


def test_ctrl_c_leaves_all_as_it_was():
    def interrupted(board):
        if len(board) == 3:
            raise KeyboardInterrupt
        return right(board)

    before = (sys.stdout, sys.gettrace(), right.__code__)
    with pytest.raises(KeyboardInterrupt):
        lifelab.check(interrupted, assignment="evolve")
    assert (sys.stdout, sys.gettrace(), right.__code__) == before


def test_chance_and_logging_go_on_as_before():
    def noisy(board):
        logging.warning("%s %s", random.random(), np.random.random())
        return right(board)

    def state():
        return random.getstate(), np.random.get_state()[2], list(logging.root.handlers)

    before = state()
    assert lifelab.check(noisy)
    assert state() == before


def test_the_runner_needs_nothing_that_a_browser_lacks():
    files = list((Path(lifelab.__file__).parent / "runner").rglob("*.py"))
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8")))]
    imported = {it.name for node in nodes if isinstance(node, ast.Import) for it in node.names}
    imported |= {node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level}
    assert "ast" in imported
    assert not imported & {"subprocess", "threading", "_thread", "signal", "multiprocessing", "lifelab"}
