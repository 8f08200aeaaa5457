"""What a program can reach in the package: names, arguments, flags and routes.

`python -m tests.support.interface > tests/interfaces/COMMIT.json` records a release.
"""

import argparse
import ast
import dataclasses
import enum
import importlib
import inspect
import json
import pkgutil
import tempfile
from pathlib import Path

import scorekeeper
from scorekeeper.cli import _parser
from scorekeeper.web import create_app
from scorekeeper.web.settings import Settings

_MARKS = {"POSITIONAL_ONLY": "/", "KEYWORD_ONLY": ":", "VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}


def _defined(body):
    """The public names that these statements define, with the members of each class."""
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names = [node.name]
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = [name.id for target in targets for name in ast.walk(target) if isinstance(name, ast.Name)]
        else:
            continue
        for name in (name for name in names if not name.startswith("_")):
            yield name
            if isinstance(node, ast.ClassDef):
                yield from (f"{name}.{member}" for member in _defined(node.body))


def find(path):
    """The object at `module:Name.member`. A field that is only declared is found as None."""
    module, _, dotted = path.partition(":")
    found = importlib.import_module(module)
    for name in dotted.split("."):
        declared = any(
            name in vars(base).get("__annotations__", ()) for base in getattr(found, "__mro__", ())
        )
        found = getattr(found, name, None) if declared else getattr(found, name)
    return found


def arguments(found):
    """Such as "game known= :note=": for each a mark of its kind, its name, and `=` if it has a default."""
    if inspect.isclass(found):
        ours = getattr(found.__init__, "__module__", "").startswith("scorekeeper")
        if issubclass(found, enum.Enum) or not (
            ours or dataclasses.is_dataclass(found) or hasattr(found, "_fields")
        ):
            return None
    elif not (callable(found) and inspect.isroutine(found)):
        return None
    return " ".join(
        _MARKS.get(each.kind.name, "") + name + "=" * (each.default is not each.empty)
        for name, each in inspect.signature(found).parameters.items()
    )


def names():
    modules = pkgutil.walk_packages(scorekeeper.__path__, "scorekeeper.")
    for name in sorted(module.name for module in modules if not module.name.endswith("__main__")):
        source = Path(importlib.import_module(name).__file__).read_text(encoding="utf-8")
        yield from (f"{name}:{defined}" for defined in _defined(ast.parse(source).body))


def flags():
    (commands,) = (action for action in _parser()._actions if isinstance(action, argparse._SubParsersAction))
    for command, parser in commands.choices.items():
        for action in parser._actions:
            for flag in action.option_strings or [action.dest]:
                yield from (f"{command} {flag} {choice}".strip() for choice in action.choices or [""])


def routes(app):
    for rule in app.url_map.iter_rules():
        yield from (f"{method} {rule.rule} {rule.endpoint}" for method in rule.methods - {"HEAD", "OPTIONS"})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        record = {
            "names": {path: arguments(find(path)) for path in names()},
            "flags": sorted(flags()),
            "routes": sorted(routes(create_app(Settings(Path(folder))))),
        }
    print(json.dumps(record, indent=0))
