import sys

from browser import serving
from playwright.sync_api import expect

from coursekit.common.widgets import WIDGET_VIEW


def test_a_slider_gives_three_pictures_and_is_saved_as_one(tmp_path):
    folder = tmp_path / "mon cours d’été"
    command = [sys.executable, "-m", "coursetools", "lab", str(folder), "--lang", "fr"]
    with serving(command, tmp_path) as lab:
        lab.open()
        page = lab.page
        expect(page.get_by_role("heading", name="Pour commencer")).to_be_visible()
        lab.run_all()
        picture, handle = page.locator("img.widget-image").first, page.locator(".noUi-handle").first
        seen = [picture.screenshot()]
        for _ in range(3):
            before = picture.get_attribute("src")
            handle.press("ArrowRight")
            expect(picture).not_to_have_attribute("src", before)
            picture.evaluate("image => image.decode()")
            seen.append(picture.screenshot())
        assert len(set(seen)) == 4
        expect(page.locator("mjx-container").first).to_be_attached()
        expect(page.locator("mjx-merror")).to_have_count(0)
        expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
        lab.save()
        expect(handle).to_be_visible()
    saved = (folder / "fr" / "00_start_here.ipynb").read_text(encoding="utf-8")
    assert "image/png" in saved and f'"{WIDGET_VIEW}"' not in saved
