"""`{% shared %}…{% endshared %}`: a part of a live fragment that phones of one role share."""

from django import template
from django.template.base import NodeList, Parser, Token

register = template.Library()


class Shared(template.Node):
    """Drawn once for each snapshot and role, so nothing in it may depend on which seat looks."""

    def __init__(self, nodelist: NodeList) -> None:
        self.nodelist = nodelist

    def render(self, context: template.Context) -> str:
        role = context["role"]
        if role is None:
            return self.nodelist.render(context)
        drawn: dict[object, str] = context["snapshot"].drawn
        if (self, role) not in drawn:
            drawn[self, role] = self.nodelist.render(context)
        return drawn[self, role]


@register.tag
def shared(parser: Parser, token: Token) -> Shared:
    nodelist = parser.parse(("endshared",))
    parser.delete_first_token()
    return Shared(nodelist)
