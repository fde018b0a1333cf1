"""Naming rules that no linter checks."""

import ast
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def nodes_in(folder):
    for path in sorted((ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            yield path, node


def test_each_class_name_is_used_once():
    names = Counter(node.name.lstrip("_") for _, node in nodes_in("bot") if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_no_variable_is_called_it():
    for folder in ("bot", "tests"):
        for path, node in nodes_in(folder):
            name = node.id if isinstance(node, ast.Name) else getattr(node, "arg", None)
            assert name != "it", f"{path}:{node.lineno}"
