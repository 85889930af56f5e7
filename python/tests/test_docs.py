import doctest
import inspect
import shutil
from pathlib import Path

import foglio

ROOT = Path(__file__).parents[2]


def test_the_examples_in_the_guide_print_what_they_show(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "workbooks", tmp_path / "workbooks")
    monkeypatch.chdir(tmp_path)
    # An empty line in place of a fence ends the output that is expected.
    guide = (ROOT / "docs/python.md").read_text(encoding="utf-8").replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(guide, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried and not failed


def test_the_example_in_the_package_prints_what_it_shows():
    failed, tried = doctest.testmod(foglio)
    assert tried and not failed


def test_all_that_is_public_has_a_docstring():
    public = [getattr(foglio, name) for name in foglio.__all__]
    public += [member for name, member in inspect.getmembers(foglio.Workbook) if name[0] != "_"]
    assert [thing for thing in public if not thing.__doc__] == []
