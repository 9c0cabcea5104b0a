"""The local Jupyter server's process. It prints its port, then reads its settings from stdin.

Jupyter is imported only once the port is open, so that the parent need not wait for it.
"""

import asyncio
import json
import logging
import os
import re
import signal
import socket
import sys
import tempfile
import threading
from contextlib import suppress
from typing import Any

lazy from jupyter_server.auth.identity import IdentityProvider
lazy from jupyter_server.serverapp import ServerApp
lazy from tornado.httpserver import HTTPServer
lazy from traitlets.config import Config

# A closed tab ends its kernel. This clears up after a browser that could not say so.
_ABANDONED_SECONDS = 600


def _application(settings: dict[str, Any], port: int) -> Any:
    class TokenAndOrigin(IdentityProvider):
        """Jupyter would let a token excuse any origin, and set a cookie that all ports share."""

        def should_check_origin(self, handler: Any) -> bool:
            return True

        def set_login_cookie(self, handler: Any, user: Any) -> None:
            pass

    config = Config()
    config.IdentityProvider.token = settings["token"]
    # With no folders to search, the only kernel is the Python that built the book.
    config.KernelSpecManager.kernel_dirs = []
    config.MappingKernelManager.cull_idle_timeout = _ABANDONED_SECONDS
    # Or other users of this machine could read what a kernel prints.
    config.MappingKernelManager.transport_encryption = "auto"
    app = ServerApp.instance(
        config=config,
        ip="127.0.0.1",
        port=port,
        root_dir=settings["root"],
        allow_remote_access=False,
        allow_origin_pat=f"(?:{'|'.join(map(re.escape, settings['origins']))})$",
        identity_provider_class=TokenAndOrigin,
    )
    app.initialize([], find_extensions=False, new_httpserver=False)
    return app


async def _serve(listener: socket.socket, settings: dict[str, Any]) -> None:
    app = _application(settings, listener.getsockname()[1])
    server = HTTPServer(app.web_app)
    server.add_sockets([listener])
    loop, finished = asyncio.get_running_loop(), asyncio.Event()

    def finish(*_: object) -> None:
        loop.call_soon_threadsafe(finished.set)

    def wait_for_parent() -> None:
        os.read(sys.stdin.fileno(), 1)
        finish()

    signal.signal(signal.SIGTERM, finish)
    threading.Thread(target=wait_for_parent, daemon=True).start()
    await finished.wait()
    server.stop()
    await app.kernel_manager.shutdown_all(now=True)


def main() -> None:
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setblocking(False)
    print(listener.getsockname()[1], flush=True)
    # Kernels inherit this, and a pipe that nobody reads would block them.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # The log would hold addresses, and a socket's address holds the token.
    logging.disable()
    with suppress(json.JSONDecodeError), tempfile.TemporaryDirectory(prefix="bvcv-") as home:
        settings = json.loads(sys.stdin.readline())
        # None of the user's own Jupyter settings, kernels or history is read or written.
        folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        os.environ.update(dict.fromkeys(folders, home), JUPYTER_NO_CONFIG="1")
        os.environ.update(settings["environment"])
        asyncio.run(_serve(listener, settings))


if __name__ == "__main__":
    main()
