"""Django's own templates as JSON, so that a phone fills in the very same markup by itself.

Only the tags that those templates use are known here, and `js/sheet/templates.js` runs them.
"""

import re
from typing import Any

from django.template import Context, base, defaulttags, library, loader_tags
from django.template.loader import get_template
from django.templatetags.static import StaticNode
from django.urls import reverse

# These show cards or rights, so a phone leaves them to the server.
SERVED = (
    *("cards/unchecked.html", "cards/last_trick.html", "cards/flip.html"),
    *("table/phones.html", "table/pencil.html"),
)
_PLACE = 987654320  # stands for an id in a route


def compiled(*names: str) -> dict[str, list[Any]]:
    """These templates, and those that they include."""
    compiler = Compiler()
    for name in names:
        compiler.add(name)
    return compiler.templates


def route(name: str, ids: int) -> list[str]:
    """The parts of a path that lie around its ids."""
    return reverse(name, args=[_PLACE] * ids).split(str(_PLACE))


class Compiler:
    def __init__(self) -> None:
        self.templates: dict[str, list[Any]] = {}
        self.blocks: dict[str, Any] = {}

    def add(self, name: str) -> None:
        if name not in self.templates:
            self.templates[name] = self.nodes(_parsed(name))

    def nodes(self, nodes: Any) -> list[Any]:
        return [step for step in map(self.node, nodes) if step]

    def node(self, node: Any) -> Any:
        match node:
            case base.TextNode():
                return re.sub(r"\s+", " ", node.s)
            case base.VariableNode():
                return ["say", _value(node.filter_expression)]
            case defaulttags.IfNode():
                branches = node.conditions_nodelists
                return ["if", [[test and _test(test), self.nodes(then)] for test, then in branches]]
            case defaulttags.ForNode():
                bodies = self.nodes(node.nodelist_loop), self.nodes(node.nodelist_empty)
                return ["for", node.loopvars, _value(node.sequence), *bodies]
            case defaulttags.WithNode():
                return ["with", _values(node.extra_context), self.nodes(node.nodelist)]
            case loader_tags.IncludeNode():
                return self.include(node)
            case defaulttags.URLNode():
                return _url(node)
            case library.SimpleNode():
                return ["tag", node.func.__name__, [*map(_value, node.args)], _values(node.kwargs)]
            case StaticNode():
                return node.url(Context())
            case defaulttags.CsrfTokenNode():
                return ["tag", "csrf_token", [], {}]
            case loader_tags.ExtendsNode():  # only a dialog has a frame
                self.blocks = node.blocks
                return ["with", {}, self.nodes(_parsed("frames/dialog.html"))]
            case loader_tags.BlockNode():
                return ["with", {}, self.nodes(self.blocks[node.name].nodelist)]
            case defaulttags.LoadNode() | defaulttags.CommentNode():
                return None
        raise NotImplementedError(f"A phone can’t draw {node!r}, in {node.origin.template_name}.")

    def include(self, node: Any) -> Any:
        if (name := node.template.var) in SERVED:
            return None
        self.add(name)
        return ["include", _values(node.extra_context), name]


def _parsed(name: str) -> Any:
    return get_template(name).template.nodelist  # type: ignore[attr-defined]


def _url(node: Any) -> list[Any]:
    name = node.view_name.var
    # The pad's form goes to the route that its step names.
    names = [name] if isinstance(name, str) else ["bids", "tricks"]
    routes = {one: route(one, len(node.args)) for one in names}
    return ["url", routes, _value(node.view_name), [*map(_value, node.args)], node.asvar]


def _values(expressions: dict[str, Any]) -> dict[str, Any]:
    return {name: _value(expression) for name, expression in expressions.items()}


def _value(expression: Any) -> Any:
    value = _plain(expression.var)
    for function, arguments in expression.filters:
        given = [_plain(argument) for _, argument in arguments]
        value = ["filter", function._filter_name, value, *given]
    return value


def _plain(value: Any) -> Any:
    if not isinstance(value, base.Variable):
        return str(value)
    constants = {"None": None, "True": True, "False": False}
    if value.lookups is None or value.var in constants:
        return constants.get(str(value.var), value.literal)
    return ["get", *value.lookups]


def _test(test: Any) -> Any:
    if isinstance(test, defaulttags.TemplateLiteral):
        return ["true", _value(test.value)]
    sides = [side for side in (test.first, test.second) if side is not None]
    if test.id in ("and", "or", "not"):
        return [test.id, *map(_test, sides)]
    return [test.id, *(_value(side.value) for side in sides)]
