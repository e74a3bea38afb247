"""The HTTP side: who may ask, and which function answers.

Only the app's own code is public. All else is `POST /api/GROUP/ACTION` with the token in a header. A cookie would not
do, as browsers send it to every port of this machine, where another user may listen.
"""

import asyncio
import contextvars
import json
import os
import secrets
import signal
import socket
import tempfile
import threading
import webbrowser
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import web

from analysis.output import components
from analysis.records.errors import YukariError
from analysis.terminal import Cancelled, say
from yukari.serve import keeping, networks, pages, sets, starting, tables, uploads
from yukari.serve.activities import failure_message
from yukari.serve.options import ServeOptions
from yukari.serve.wording import language, reworded, t
from yukari.serve.workbench import Download, Workbench

_ASSETS = Path(__file__).with_name("assets")
# An action takes the workbench, or one of its jobs, and the JSON that was sent.
_FOLDER_ACTIONS: Mapping[str, Mapping[str, Any]] = {"folder": starting.ACTIONS, "pages": pages.ACTIONS}
_JOB_ACTIONS: Mapping[str, Mapping[str, Any]] = {
    "job": keeping.ACTIONS,
    "sets": sets.ACTIONS,
    "tables": tables.ACTIONS,
    "networks": networks.ACTIONS,
}
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_NOTHING_ELSE = "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:"
_APP_POLICY = f"{_NOTHING_ELSE} 'self'; script-src 'self'; style-src 'self'; connect-src 'self'; frame-src 'self'"
_PAGE_POLICY = f"{_NOTHING_ELSE}; style-src 'unsafe-inline'; sandbox allow-same-origin; frame-ancestors 'self'"
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
}
_REQUEST_BYTES = 32 * 2**20
_THREADS = 64  # most of them only wait for an analysis, and a request to stop it must still find one

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class AppServer:
    def __init__(self, root: Path, port: int | None = None) -> None:
        try:
            self._socket = socket.create_server(("127.0.0.1", port or 0))
        except OSError as error:
            reason = os.strerror(error.errno or 0)
            raise YukariError(f"cannot listen on port {port}: {reason}; choose another with --port") from None
        port = self._socket.getsockname()[1]
        self.bench, self._token = Workbench(root), secrets.token_urlsafe(24)
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}
        self.address = f"http://127.0.0.1:{port}/#token={self._token}"  # browsers send no fragment, and log none
        self._threads = ThreadPoolExecutor(_THREADS)
        self._opener: Path | None = None

    def open_browser(self) -> None:
        """By way of a private file, since other users can read the browser's command line."""
        descriptor, name = tempfile.mkstemp(".html", "yukari-open-", self.bench.folder.root)
        with open(descriptor, "w", encoding="utf-8") as file:
            file.write(f'<meta http-equiv="refresh" content="0;url={self.address}"><a href="{self.address}">Yukari</a>')
        self._opener = Path(name)
        threading.Thread(target=webbrowser.open, args=[self._opener.as_uri()], daemon=True).start()

    async def run(self, until: Awaitable[object]) -> None:
        app = web.Application(middlewares=[self._guard], client_max_size=_REQUEST_BYTES)
        app.router.add_post("/api/upload", self._upload)
        app.router.add_post("/api/{group}/{action}", self._action)
        app.router.add_get("/{name:[a-z-]+\\.[a-z]+|}", _asset)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.SockSite(runner, self._socket).start()
            await until
        finally:
            self.bench.activities.stop()
            self._remove_opener()
            await runner.cleanup()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        language.set(request.headers.get("Yukari-Language", "en"))
        host, token = request.headers.get("Host"), request.headers.get("Authorization", "").removeprefix("Bearer ")
        if host not in self._hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            response: web.StreamResponse = _refusal(403, "this app answers only its own pages, on this machine")
        elif request.method in ("GET", "HEAD"):
            response = await handler(request)
        elif secrets.compare_digest(token.encode(errors="replace"), self._token.encode()):
            self._remove_opener()
            response = await handler(request)
        else:
            response = _refusal(401, "open the address that `yukari serve` printed")
        policy = _PAGE_POLICY if request.path == "/frame.html" else f"{_APP_POLICY}; frame-ancestors 'none'"
        response.headers.update({**_HEADERS, "Content-Security-Policy": policy})
        return response

    async def _action(self, request: web.Request) -> web.Response:
        group, name = request.match_info["group"], request.match_info["action"]
        if not (action := {**_FOLDER_ACTIONS, **_JOB_ACTIONS}.get(group, {}).get(name)):
            return _refusal(404, "there is no such action")
        try:
            asked = dict(await request.json())
        except (ValueError, TypeError, RecursionError):
            return _refusal(400, "the request is not a JSON object")

        def on_job() -> object:
            with self.bench.activities.awaited(asked["job"]):
                return action(self.bench.job(asked["job"]), asked)

        return await self._in_thread(on_job if group in _JOB_ACTIONS else partial(action, self.bench, asked))

    async def _upload(self, request: web.Request) -> web.Response:
        loop = asyncio.get_running_loop()

        def read() -> bytes:
            return asyncio.run_coroutine_threadsafe(request.content.readany(), loop).result()

        name, size = request.query.get("name", ""), request.content_length
        return await self._in_thread(partial(uploads.receive, self.bench, name, size, iter(read, b"")))

    async def _in_thread(self, work: Callable[[], object]) -> web.Response:
        return await asyncio.wrap_future(self._threads.submit(contextvars.copy_context().run, _answer, work))

    def _remove_opener(self) -> None:
        if self._opener:
            self._opener.unlink(missing_ok=True)
            self._opener = None


def _answer(work: Callable[[], object]) -> web.Response:
    try:
        answer = work()
    except Cancelled:
        return _refusal(409, t("stopped", "中止しました"))
    except Exception as error:
        return _refusal(400, reworded(failure_message(error)))
    if isinstance(answer, Download):
        return web.Response(body=answer.content, content_type="application/octet-stream")
    if isinstance(answer, dict) and "notes" in answer:
        answer = answer | {"notes": list(map(reworded, answer["notes"]))}
    return web.Response(text=json.dumps(answer, default=str), content_type="application/json")


def _refusal(status: int, reason: str) -> web.Response:
    return web.json_response({"error": reason}, status=status)


async def _asset(request: web.Request) -> web.Response:
    path = _ASSETS / (request.match_info["name"] or "index.html")
    if path.name in ("shared.js", "shared.css"):
        text = components.script() if path.suffix == ".js" else components.style()
    elif path.is_file():
        text = path.read_text("utf-8")
    else:
        return _refusal(404, "there is no such file")
    return web.Response(text=text, content_type=_TYPES[path.suffix])


def serve(root: Path, options: ServeOptions) -> None:
    server = AppServer(root, options.port)
    say(f"Working on {root}. Ctrl-C stops the app. Keep this address to yourself:")
    print(server.address, flush=True)
    if not options.no_browser:
        with suppress(OSError):  # a read-only folder; the address above still serves
            server.open_browser()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # it ends as after Ctrl-C
    asyncio.run(server.run(asyncio.Event().wait()))
