"""Puts the console together: one page, its files, each tab's routes, and the guard."""

import html
import mimetypes
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from demigod_hub.addresses import LOOPBACK
from demigod_hub.console import characters, live, prepare, rehearse, run, seats
from demigod_hub.console.api import json_response
from demigod_hub.console.guard import Guard
from demigod_hub.hub import Hub
from demigod_rules.core.errors import Refusal

STATIC = Path(__file__).with_name("static")

# Each tab's routes. Its script is imported by static/js/main.js.
TABS: list[Callable[[Hub], Iterable[BaseRoute]]] = [
    live.routes,
    run.routes,
    seats.routes,
    prepare.routes,
    characters.routes,
    rehearse.routes,
]


def console_app(
    hub: Hub,
    *,
    extra_routes: Sequence[BaseRoute] = (),
    extra_scripts: Sequence[str] = (),
    extra_styles: Sequence[str] = (),
    open_on_loopback: bool = False,
    hosts: Iterable[str] = (),
    bind: str = LOOPBACK,
) -> Starlette:
    """Extra routes are behind the guard too, and those under `/api/` are for the GM alone.

    With `open_on_loopback`, a browser on this machine needs no token. `hosts` are more names to answer to.
    `bind` is where the server listens, from which phones' links are made.
    """
    mimetypes.add_type("text/javascript", ".js")  # Windows may have another type registered, and modules need this one
    page = _page(extra_scripts, extra_styles)
    routes = [
        Route("/", lambda _: HTMLResponse(page)),
        *extra_routes,
        *(route for tab in TABS for route in tab(hub)),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    guard = Middleware(Guard, is_gm_token=hub.tokens.is_gm, open_on_loopback=open_on_loopback, hosts=[*hosts, bind])
    app = Starlette(routes=routes, middleware=[guard], exception_handlers={Refusal: _refused})
    app.state.bind = bind
    return app


def _page(scripts: Sequence[str], styles: Sequence[str]) -> str:
    tags = [f'<link rel="stylesheet" href="{html.escape(style)}">' for style in styles]
    tags += [f'<script type="module" src="{html.escape(script)}"></script>' for script in scripts]
    return (STATIC / "index.html").read_text(encoding="utf-8").replace("<!-- extras -->", "\n".join(tags))


async def _refused(_: Request, error: Exception) -> Response:
    """A refusal is an ordinary answer, marked by a header, so that browsers do not log it as a fault."""
    response = json_response({"error": error.for_gm if isinstance(error, Refusal) else str(error)})
    response.headers["Refused"] = "true"
    return response
