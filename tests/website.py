"""The built site in a browser: served, watched for faults, and audited.

`python tests/website.py SITE [PICTURES]` audits every page of a built site on a laptop and, in
the dark theme, on a phone. That takes too long for the tests. It saves a picture of each page.
"""

import re
import sys
import threading
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote

from browser import chromium_page

from coursetools.site.packages import Package

AXE = Package(
    "axe-core@4.14.1",
    "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745",
    {"axe.js": "axe.min.js"},
)
PHONE, LAPTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 720}
DRAWN = "[...document.querySelectorAll('.plot, .thumbnail')].every((place) => place.firstChild)"
AUDIT = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => `${id}: ${nodes.length} such as ${nodes[0].html.slice(0, 150)}`);
}"""
UNMARKED_OVERFLOW = """() => [...document.querySelectorAll("html, main *:not(math *, svg *)")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1 && !box.matches(".scrolls, .waiting"))
    .filter((box) => box.matches("html") || getComputedStyle(box).overflowX !== "visible")
    .filter((box) => box.checkVisibility() && !box.matches("input, select, textarea"))
    .map((box) => box.outerHTML.slice(0, 80))"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64  # at the default of 5, a browser's sixth connection waits a second


@contextmanager
def served(folder):
    """The address of the site, one folder below the root, as on GitHub Pages."""
    with _Server(("127.0.0.1", 0), partial(_Quiet, directory=folder.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{quote(folder.name)}"
        server.shutdown()


@contextmanager
def visitor(browser, viewport=LAPTOP, **options):
    """A new reader, with outside requests blocked. Any error or missing file is a failure."""
    context = browser.new_context(viewport=viewport, has_touch=viewport == PHONE, **options)
    context.set_default_timeout(120_000)
    faults = []

    def block(route):
        faults.append(route.request.url)
        route.abort()

    context.route(re.compile(r"^(?!file:|http://127\.0\.0\.1:)"), block)
    context.on("weberror", lambda fault: faults.append(fault.error.message))
    context.on("response", lambda got: got.status < 400 or faults.append(got.url))
    context.on("requestfailed", lambda one: "ABORTED" in one.failure or faults.append(one.url))
    try:
        yield context.new_page()
    finally:
        context.close()
    assert not faults, faults


def visit(page, address):
    page.goto(address)
    page.wait_for_function(DRAWN)
    page.evaluate("document.fonts.ready.then(() => 0)")


def read_on(page):
    page.evaluate("document.querySelectorAll('.read-on').forEach((button) => button.click())")


@cache
def axe_source():
    return AXE.files().get("axe.js", b"").decode()


def serious_faults(page):
    page.evaluate(axe_source())
    return page.evaluate(AUDIT)


def audit(site, pictures=None):
    with chromium_page() as first, served(site) as address:
        for viewport, theme in [(LAPTOP, "light"), (PHONE, "dark")]:
            with visitor(first.context.browser, viewport, color_scheme=theme) as page:
                for file in sorted(site.glob("[ef][nr]/*.html")):
                    name = f"{file.parent.name}/{file.name}"
                    visit(page, f"{address}/{name}?q=bound")
                    read_on(page)
                    page.evaluate(
                        "document.querySelectorAll('.step').forEach(s => s.classList.add('shown'))"
                    )
                    faults = page.evaluate(UNMARKED_OVERFLOW) + serious_faults(page)
                    print(viewport["width"], name, *faults or ["ok"], flush=True)
                    if pictures:
                        picture = pictures / f"{viewport['width']}/{name}.png"
                        page.screenshot(path=picture, full_page=True)


if __name__ == "__main__":
    audit(*(Path(argument).resolve() for argument in sys.argv[1:]))
