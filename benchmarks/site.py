"""Time the site: its build, opening a lesson, and a slider beside JupyterLab's. Prints tables.

python benchmarks/site.py [build] [opening] [sliders]
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from interfaces import STEP, table

from coursekit.common.outline import NOTEBOOKS, lesson_sources

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browser import chromium_page, jupyter_lab  # noqa: E402
from website import read_on, served, visit  # noqa: E402

BESIDE_JUPYTER = ("01_empirical_risk", "05_k_fold")
# From the input to the end of that frame's layout and painting, there and back along a slider.
STEPS = """async (slider) => {
    const figure = slider.closest("figure"), times = [];
    const pause = (time) => new Promise((later) => setTimeout(later, time));
    const positions = [...Array(Number(slider.max) + 1).keys()];
    slider.focus();
    await pause(500);
    for (const position of [...positions, ...positions.toReversed().slice(1)]) {
        await pause(20);
        await new Promise(requestAnimationFrame);
        const start = performance.now(), { port1, port2 } = new MessageChannel();
        slider.value = position;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        while (figure.ariaBusy === "true") await new Promise(requestAnimationFrame);
        await new Promise((painted) => { port1.onmessage = painted; port2.postMessage(0); });
        times.push(performance.now() - start);
    }
    return times;
}"""
# When the first explorer has drawn its picture, and so answers its sliders.
WORKING = """new MutationObserver(() => {
    if (document.querySelector(".explorer .plot svg")) window.working ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""
BYTES = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def write(folder, **environment):
    start = time.perf_counter()
    command = [sys.executable, "-m", "coursetools", "site", str(folder)]
    subprocess.run(command, env=os.environ | environment, check=True, capture_output=True)
    return f"{time.perf_counter() - start:.1f}"


def build(scratch):
    cache = {"COURSEKIT_CACHE": str(scratch / "cache")}
    first, again = (write(scratch / "fresh", **cache) for _ in range(2))
    rows = [["First, downloads included", first], ["Nothing changed", again]]
    table(["Build", "Seconds"], rows)


def opening(scratch):
    write(scratch / "site")
    rows = []
    with chromium_page() as first, served(scratch / "site") as address:
        for name in lesson_sources():
            page = first.context.browser.new_page()  # with nothing in its cache
            page.add_init_script(WORKING)
            visit(page, f"{address}/fr/{name}.html")
            working, size = page.evaluate("working"), page.evaluate(BYTES)
            rows.append([name[:2], f"{working:.0f}", f"{size / 1e6:.2f}"])
            page.close()
    table(["Lesson", "To a working slider, ms", "Whole page, MB"], rows)


def sliders(scratch):
    write(scratch / "site")
    shutil.copytree(NOTEBOOKS, scratch / "course")
    rows = []
    with jupyter_lab(scratch / "course", scratch) as lab, served(scratch / "site") as address:
        page = lab.page.context.browser.new_page()
        for name in lesson_sources():
            visit(page, f"{address}/en/{name}.html")
            read_on(page)
            slider = page.locator(".explorer [type=range]").first
            slider.evaluate("slider => slider.closest('figure').scrollIntoView()")
            times = slider.evaluate(STEPS)
            ours = statistics.median(times)
            rows.append([name[:2], f"{ours:.1f}", f"{max(times):.1f}", "", ""])
            if name in BESIDE_JUPYTER:
                peer = in_jupyter(lab, name)
                rows[-1][3:] = f"{peer:.0f}", f"{peer / ours:.1f}"
    table(["Lesson", "Input to picture, ms", "Slowest", "In JupyterLab", "Ratio"], rows)


def in_jupyter(lab, name):
    lab.open(f"en/{name}.ipynb")
    lab.run_all()
    box = lab.page.locator(".widget-vbox:visible:has(.noUi-handle)").first
    handle, picture = box.locator(".noUi-handle").first, box.locator("img")
    picture.scroll_into_view_if_needed()
    elements, times = [handle.element_handle(), picture.element_handle()], []
    for key in ["ArrowRight", "ArrowLeft"] * 10:
        lab.page.wait_for_timeout(100)
        times.append(lab.page.evaluate(STEP, [*elements, key]))
    return statistics.median(times)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (build, opening, sliders)}
    for wanted in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[wanted](Path(scratch))
