"""Fill the templates. Every value is escaped, so a user's text stays text."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from grundy.model.errors import printable
from grundy.presenting.pages.layout import NODE_HEIGHT, lay_out


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("grundy.presenting.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_finalize,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "default": vars}
    environment.globals.update(lay_out=lay_out, node_height=NODE_HEIGHT)
    return environment


def _finalize(value: Any) -> Any:
    if type(value) is str:
        return printable(value)
    return round(value, ndigits=1) if isinstance(value, float) else value
