"""The examples, the stubs and the promised names."""

import dataclasses
import doctest
import inspect
import os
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


def surface(name, item):
    yield name
    if dataclasses.is_dataclass(item):
        yield from (f"{name}.{field.name}" for field in dataclasses.fields(item))
    elif inspect.isfunction(item) or (inspect.isclass(item) and not issubclass(item, Warning)):
        for index, parameter in enumerate(inspect.signature(item).parameters.values()):
            position = f"{index}: " if parameter.kind is parameter.POSITIONAL_OR_KEYWORD else ""
            yield f"{name}({position}{parameter.replace(annotation=parameter.empty)})"
    for member, value in vars(item).items():
        if not member.startswith("_"):
            yield from surface(f"{name}.{member}", value) if inspect.isfunction(value) else [f"{name}.{member}"]


def test_every_public_name_is_promised_and_kept():
    path = ROOT / "tests/promised/python.txt"
    found = {line for name, item in public(ruleout) for line in surface(name, item)}
    promised = set(path.read_text().splitlines())
    if os.environ.get("PROMISE") == "add":
        promised |= found
        path.write_text("".join(f"{line}\n" for line in sorted(promised)))
    assert found == promised, "keep what is promised, and pin what is new with PROMISE=add"
