"""The examples, the stubs and the promised names."""

import dataclasses
import doctest
import inspect
import pkgutil
import re
import subprocess
import sys

import pytest
from conftest import ROOT

import ruleout


def public(module):
    for name in module.__all__:
        item = getattr(module, name)
        if inspect.ismodule(item):
            yield from public(item)
        else:
            yield f"{module.__name__}.{name}", item


def assert_examples_hold(text, name, names):
    test = doctest.DocTestParser().get_doctest(text, dict(names), name, name, 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert (failed, tried > 0) == (0, True)


CALLED = {name: item for name, item in public(ruleout) if not dataclasses.is_dataclass(item)} | {"ruleout": ruleout}


@pytest.mark.parametrize("name", CALLED)
def test_each_function_and_class_has_an_example_that_holds(name):
    assert_examples_hold(inspect.getdoc(CALLED[name]), name, vars(inspect.getmodule(CALLED[name])))


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_examples_hold(page):
    assert_examples_hold("\n".join(re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(), re.S)), page, {})


def test_the_compiled_modules_stub_matches():
    """The other modules are typed in their source."""
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "ruleout._native"], check=True)


def names_in(item):
    names = set(dir(item))
    if dataclasses.is_dataclass(item):
        return names | {field.name for field in dataclasses.fields(item)}
    return names | set(inspect.signature(item).parameters) if callable(item) else names


def test_every_promised_name_is_kept():
    for line in (ROOT / "tests/promised/python.txt").read_text().splitlines():
        if not line.startswith("#"):
            owner, names = line.split(": ")
            assert set(names.split()) <= names_in(pkgutil.resolve_name(owner)), owner
