"""A real desk, and keys pressed on it in a browser."""

import os
import subprocess
import sys
import threading
import time
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress

from browser import ADDRESS
from playwright.sync_api import expect


@contextmanager
def serving(out, scratch, *options):
    """The desk's address. It is then killed, with no time to tidy up."""
    folders = {f"JUPYTER_{name}_DIR": str(scratch / name) for name in ("RUNTIME", "CONFIG")}
    command = [sys.executable, "-m", "coursetools", "mark", out, "--no-browser", "--port", "0"]
    command += options
    with subprocess.Popen(command, env=os.environ | folders, stderr=subprocess.PIPE) as desk:
        watchdog = threading.Timer(120, desk.kill)  # one that prints no token must fail, not hang
        watchdog.start()
        try:
            address = next(filter(None, map(ADDRESS.search, desk.stderr)))[0].decode().strip()
            while desk.poll() is None:  # Jupyter prints it just before it listens
                with suppress(urllib.error.URLError), urllib.request.urlopen(address, timeout=60):
                    break
                time.sleep(0.05)
            yield address
        finally:
            watchdog.cancel()
            desk.kill()


def press(page, *keys):
    """Without a pause: the desk must keep their order. A key that starts with ' is a text."""
    for key in keys:
        page.keyboard.type(key[1:]) if key.startswith("'") else page.keyboard.press(key)
    expect(page.locator("#desk")).not_to_have_attribute("aria-busy", "true")
