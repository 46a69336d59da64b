"""Film the home page's explorer for the READMEs: `python docs/film_explorer.py SITE`."""

import io
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from coursekit.common.language import LANGUAGES

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browser import chromium_page  # noqa: E402
from website import visit  # noqa: E402

# Allow more failures, draw other test sets, then enlarge them. Each is (control, key, presses).
MOVES = [
    ("delta", "ArrowRight", 5),
    ("draw", "ArrowRight", 5),
    ("m_test", "ArrowRight", 2),
    ("m_test", "ArrowLeft", 2),
    ("delta", "ArrowLeft", 5),
]
STEP, PAUSE = 380, 1100  # milliseconds


def film(page: Page, address: str, target: Path) -> None:
    visit(page, address)
    page.add_style_tag(content="* { outline: none !important } html, body { background: #fff }")
    figure = page.locator(".explorer")
    figure.locator("figcaption").evaluate("title => (title.style.height = '2.6em')")
    pictures, durations = [figure.screenshot()], [PAUSE]
    for control, key, presses in MOVES:
        for _ in range(presses):
            figure.locator(f"[name={control}]").press(key)
            page.wait_for_selector(".explorer[aria-busy=false]")
            pictures.append(figure.screenshot(animations="disabled"))
        durations += [STEP] * (presses - 1) + [PAUSE]
    frames = [Image.open(io.BytesIO(picture)).convert("RGB") for picture in pictures]
    palette = frames[len(frames) // 2].quantize(48, Image.Quantize.FASTOCTREE)
    first, *others = (one.quantize(palette=palette, dither=Image.Dither.NONE) for one in frames)
    first.save(target, save_all=True, append_images=others, duration=durations, loop=0)


if __name__ == "__main__":
    with chromium_page(1280, 800) as opened:
        for lang in LANGUAGES:
            home = Path(sys.argv[1], lang, "index.html").resolve()
            film(opened, home.as_uri(), Path(__file__).with_name(f"explorer_{lang}.gif"))
