"""Starting the server, and ending it with all its work."""

import logging
import secrets
import signal
import socket
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FrameType

import uvicorn

from kbopt.app.guard import HOST, Guard
from kbopt.app.routes import application
from kbopt.app.work import Workers
from kbopt.errors import InputError

_SECONDS_TO_END = 1


def serve(port: int, on_listening: Callable[[str], None], on_compile: Callable[[], None]) -> None:
    """Until Ctrl+C, SIGTERM or SIGHUP. Port 0 is any free one. `on_listening` gets the address to open."""
    token, workers = secrets.token_hex(16), Workers()

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            logging.disable()  # Each request that is cut off would be logged as a failure.
            self.should_exit = self.force_exit = True
            workers.end(0)

    with _listening(port) as listener, TemporaryDirectory(prefix="kbopt-", ignore_cleanup_errors=True) as scratch:
        port = listener.getsockname()[1]
        app = Guard(application(token, workers, Path(scratch)), port, token)
        config = uvicorn.Config(
            app, ws="none", lifespan="off", log_level="error", timeout_graceful_shutdown=_SECONDS_TO_END
        )
        server = Server(config)
        # Closing the terminal sends SIGHUP, which Windows lacks.
        for ending in signal.Signals:
            if ending.name in ("SIGINT", "SIGTERM", "SIGHUP") and signal.getsignal(ending) != signal.SIG_IGN:
                signal.signal(ending, server.handle_exit)
        try:
            on_listening(f"http://{HOST}:{port}/{token}/")
            workers.load_kernels(on_compile)
            server.run([listener])
        finally:
            workers.end(_SECONDS_TO_END)


def _listening(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise InputError(
            f"`port`: cannot listen on {port}; it may be in use, so leave it out for a free one."
        ) from error
    # Or else each small answer would wait for the acknowledgement of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener
