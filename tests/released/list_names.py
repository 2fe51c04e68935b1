"""Print the routes, flags and public names of the Scorekeeper in the current folder.

1.0/names.txt is what this prints in a checkout of release 1.0 (commit 0bca5cc).
"""

import ast
import inspect
import os
import sys
from importlib import import_module
from pathlib import Path


def routes(patterns=None, prefix="/"):
    from django.urls import get_resolver

    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(entry, "url_patterns"):
            yield from routes(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield f"route {prefix}{entry.pattern} {entry.name}"


def flags():
    from django.core.management import load_command_class

    from scorekeeper.cli import COMMANDS

    for command in COMMANDS:
        parser = load_command_class("games", command).create_parser("scorekeeper", command)
        for action in parser._actions:
            for flag in action.option_strings or [action.dest]:
                yield f"flag {command} {flag}"


def defined(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names = [node.name]
        else:
            targets = getattr(node, "targets", [getattr(node, "target", None)])
            parts = (part for target in filter(None, targets) for part in ast.walk(target))
            names = [part.id for part in parts if isinstance(getattr(part, "ctx", 0), ast.Store)
                     and isinstance(part, ast.Name)]  # fmt: skip
        yield from ((name, node) for name in names if not name.startswith("_"))


def parameters(thing):
    """Each name, after * if it is keyword-only or takes several, and before = if it is optional."""
    try:
        found = inspect.signature(getattr(thing, "py_func", thing)).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        "*" * (one.kind > one.POSITIONAL_OR_KEYWORD)
        + one.name
        + "=" * (one.default is not one.empty or one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD))
        for one in found
    ]


def names():
    for file in sorted([*Path("games").rglob("*.py"), *Path("scorekeeper").rglob("*.py")]):
        if "migrations" in file.parts:
            continue
        path = ".".join(file.with_suffix("").parts).removesuffix(".__init__")
        module = import_module(path)
        yield f"name {path}"
        listed = dict.fromkeys(getattr(module, "__all__", []))
        for name, node in (listed | dict(defined(ast.parse(file.read_text("utf-8")).body))).items():
            thing, called = getattr(module, name), hasattr(node, "name") or node is None
            yield " ".join([f"name {path}:{name}", *(parameters(thing) if called else [])])
            for member, _ in defined(node.body if isinstance(node, ast.ClassDef) else []):
                if hasattr(thing, member):
                    method = getattr(thing, member)
                    listing = parameters(method) if inspect.isroutine(method) else []
                    yield " ".join([f"name {path}:{name}.{member}", *listing])


if __name__ == "__main__":
    import django

    sys.path.insert(0, "")
    os.environ["DJANGO_SETTINGS_MODULE"] = "scorekeeper.settings"
    django.setup()
    print(*routes(), *flags(), *names(), sep="\n")
