"""The desk as an extension of Jupyter's server, which brings the token and listens on loopback."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.extension.application import ExtensionApp
from jupyter_server.serverapp import ServerApp
from tornado import ioloop, web

from coursekit.common.language import text
from coursetools.grading.desk.session import Session
from coursetools.grading.report.pages import ATTACHMENTS, rendered, style
from coursetools.templating import document

HERE = Path(__file__).parent
TICK = 0.2  # seconds: quick marks are written out together
RETRY = 2.0
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; img-src 'self' data:; "
    "connect-src 'self'; frame-ancestors 'none'"
)


class DeskHandler(JupyterHandler):
    @property
    def content_security_policy(self) -> str:
        return _POLICY

    @web.authenticated
    def get(self, part: str) -> None:
        session = DeskApp.session
        if part == "desk.js":
            self.set_header("Content-Type", "text/javascript; charset=utf-8")
            self.finish((HERE / part).read_bytes())
        elif part == "news":
            self.finish(_unless_unreadable(lambda: {"team": session.team()}))
        else:
            xsrf, first = self.xsrf_token.decode(), _unless_unreadable(lambda: _screen({}))
            body = rendered("desk/templates/page", xsrf=xsrf, first=first)
            title = text("desk.title", sheet=session.book.results.sheet)
            look = style() + (HERE / "desk.css").read_text(encoding="utf-8")
            self.finish(
                document(title, body, style=look, head='<script src="desk.js" defer></script>')
            )

    @web.authenticated
    def post(self, part: str) -> None:
        self.finish(_unless_unreadable(lambda: _screen(json.loads(self.request.body))))


def _screen(request: dict[str, Any]) -> dict[str, str]:
    return {"html": DeskApp.session.answer(request)}


def _unless_unreadable(reply: Callable[[], dict[str, str]]) -> dict[str, str]:
    """The reply, or why there is none: a file of the folder may be damaged, or on its way."""
    try:
        return reply() | {"trouble": DeskApp.session.trouble}
    except (ValueError, OSError) as error:
        return {"trouble": text("desk.unreadable", error=error)}


class AttachmentHandler(JupyterHandler, web.StaticFileHandler):
    """The copies have harmless extensions: a student's HTML is served as text."""

    @web.authenticated
    def get(self, path: str, include_body: bool = True) -> Any:  # type: ignore[override]
        return super().get(path, include_body)


class _WithoutUsersConfig:
    """It may ask for no token, or listen on every address, as suits a container's Jupyter."""

    def load_config_file(self, *args: Any, **kwargs: Any) -> None:
        pass


class DeskServer(_WithoutUsersConfig, ServerApp):
    default_services = ("auth", "security")  # type: ignore[assignment]  # no kernel, no files


class DeskApp(_WithoutUsersConfig, ExtensionApp):
    name = "coursekit-desk"
    extension_url = "/desk/"
    load_other_extensions = False
    serverapp_class = DeskServer
    # As it runs no code, the server is no more dangerous under root.
    serverapp_config: ClassVar = {"allow_root": True, "answer_yes": True, "log_level": "WARN"}  # type: ignore[misc]
    session: ClassVar[Session]

    @classmethod
    def get_extension_package(cls) -> str:
        return "coursetools.grading.desk"

    def initialize_handlers(self) -> None:
        attachments = {"path": str(self.session.book.folder.resolve() / ATTACHMENTS)}
        self.handlers += [
            (f"/desk/{ATTACHMENTS}/(.+)", AttachmentHandler, attachments),
            (r"/desk/(|desk\.js|news)", DeskHandler),
        ]
        self._next_try = 0.0

    async def _start_jupyter_server_extension(self, serverapp: ServerApp) -> None:
        ioloop.PeriodicCallback(self._catch_up, TICK * 1000).start()
        if not serverapp.identity_provider.token_generated:  # otherwise Jupyter prints it
            print(serverapp.display_url, flush=True)

    def _catch_up(self) -> None:
        if time.monotonic() >= self._next_try:
            self.session.catch_up()
            self._next_try = time.monotonic() + RETRY if self.session.trouble else 0


def serve(session: Session, port: int | None, opens_browser: bool) -> None:
    """Run the desk until Ctrl+C."""
    options = [] if port is None else [f"--port={port}"]
    if not opens_browser:
        options.append("--no-browser")
    DeskApp.session = session
    session.catch_up()
    print(text("desk.starting", folder=session.book.folder), flush=True)
    try:
        DeskApp.launch_instance(argv=options)
    finally:  # on Windows, or with no terminal, Ctrl+C skips Jupyter's own hooks
        session.catch_up()
        if session.trouble:
            print(session.trouble)
