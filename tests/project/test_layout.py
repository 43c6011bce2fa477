"""The rules of layout that import-linter cannot check."""

import ast
from collections import Counter
from pathlib import Path

import pytest

from cocite_knowledge.model.vocabulary import general_vocabulary

PACKAGES = sorted(Path(__file__).parents[2].glob("services/**/src/cocite_*"))


def literals(path):
    return {node.value for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Constant)}


@pytest.mark.parametrize("package", PACKAGES, ids=lambda package: package.name)
def test_only_the_defaults_name_a_relation(package):
    relations = general_vocabulary().relations.keys()
    modules = [path for path in package.rglob("*.py") if path.name != "defaults.py"]
    assert {path.name: named for path in modules if (named := literals(path) & relations)} == {}


@pytest.mark.parametrize("package", PACKAGES, ids=lambda package: package.name)
def test_no_two_modules_of_a_service_share_a_file_name(package):
    names = Counter(path.stem for path in package.rglob("*.py"))
    assert {name for name, count in names.items() if count > 1} <= {"__init__", "settings"}


def test_every_service_is_checked():
    assert {"cocite_gateway", "cocite_knowledge", "cocite_text"} < {package.name for package in PACKAGES}
