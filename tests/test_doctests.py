import doctest
import importlib
import pkgutil
from pathlib import Path

import pytest

import suchlike


def has_examples(module):
    return ">>>" in Path(module.module_finder.find_spec(module.name).origin).read_text("utf-8")


MODULES = [
    it.name for it in pkgutil.walk_packages(suchlike.__path__, "suchlike.") if has_examples(it)
]


@pytest.mark.parametrize("name", MODULES)
def test_the_examples_in_docstrings_hold(name):
    failed, attempted = doctest.testmod(importlib.import_module(name))
    assert attempted
    assert not failed
