"""The web apps: the console with phones for a real table, and with the props too for the simulation."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.responses import FileResponse
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

from demigod_hub.console.app import console_app
from demigod_hub.console.guard import SUBPROTOCOL
from demigod_hub.hub import Hub
from demigod_sim.mock_prop import MockProp
from demigod_sim.phones import Phones
from demigod_sim.tabletop import Tabletop
from demigod_sim.window import Closing, Message, Window

STATIC = Path(__file__).with_name("static")


def hub_app(hub: Hub, bind: str) -> Starlette:
    return console_app(hub, extra_routes=_phone_routes(hub), bind=bind, hosts=[bind])


def simulation_app(hub: Hub, tabletop: Tabletop) -> Starlette:
    async def show_tabletop(socket: WebSocket) -> None:
        await socket.accept(SUBPROTOCOL if SUBPROTOCOL in socket.scope["subprotocols"] else None)
        window = TabletopWindow(socket, tabletop)
        tabletop.watchers.add(window.wake)
        try:
            await window.run()
        except Closing as closing:
            await closing.close(socket)
        except WebSocketDisconnect:
            return
        finally:
            tabletop.watchers.discard(window.wake)

    return console_app(
        hub,
        extra_routes=[WebSocketRoute("/api/tabletop", show_tabletop), *_phone_routes(hub)],
        extra_scripts=["/sim/tabletop.js"],
        extra_styles=["/sim/parts.css", "/sim/tabletop.css"],
        open_on_loopback=True,
    )


class TabletopWindow(Window):
    def __init__(self, socket: WebSocket, tabletop: Tabletop) -> None:
        super().__init__(socket, lambda: tabletop.props)
        self._tabletop = tabletop

    def setting(self) -> Message:
        return super().setting() | {"cables": self._tabletop.cables(), "left_out": self._tabletop.left_out}

    def obey(self, prop: MockProp, message: Message) -> None:
        match message:
            case {"plug": str() | None as target}:
                self._tabletop.plug(prop, target)
            case _:
                super().obey(prop, message)


def _phone_routes(hub: Hub) -> list[BaseRoute]:
    return [
        Route("/phone", lambda _: FileResponse(STATIC / "phone.html")),
        WebSocketRoute("/phone/socket", Phones(hub).serve),
        Mount("/sim", StaticFiles(directory=STATIC)),
    ]
