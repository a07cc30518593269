import doctest
from pathlib import Path

import rulebook


def test_the_manuals_examples_run():
    page = Path(rulebook.__file__).parent.parent / "docs" / "rulebook.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False)
    assert (failed, attempted > 5) == (0, True)
