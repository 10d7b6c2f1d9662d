"""kbopt app"""

import gc
import os
import threading
from contextlib import suppress
from typing import Annotated

import typer

from kbopt.cli.terminal import messages

_PYTHONS_THRESHOLD = 2000


def serve(
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="The port to listen on.", show_default="a free one")
    ] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Do the whole job in a browser. Your text stays on this machine."""
    import webbrowser

    from kbopt.app import server

    def announce(address: str) -> None:
        print(address, flush=True)
        messages.print("Open this address in a browser on this machine. Ctrl+C here ends the app.")
        if not no_browser:  # A browser that runs in the terminal returns only when it ends.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    # A command that ends in seconds can leave its garbage lying, and a server cannot.
    gc.freeze()
    gc.set_threshold(_PYTHONS_THRESHOLD)
    with suppress(KeyboardInterrupt):
        server.serve(port, announce, lambda: messages.print("Compiling the kernels, which only the first start does."))
    # Python would wait for a thread that is still compiling or typesetting, or crash under it.
    os._exit(0)
