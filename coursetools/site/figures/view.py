"""A figure's HTML, and the style sheet that gives each role its look."""

import colorsys
import json
from html import escape
from typing import Any

from coursekit.common.language import language, text
from coursekit.drawing.style import LOOKS

DASHES = {"-": (), "--": (3.7, 1.6), "-.": (6.4, 1.6, 1, 1.6), ":": (1, 1.65)}  # Matplotlib's


def figure_html(figure: dict[str, Any]) -> str:
    shown = figure[language()]
    controls = "".join(map(_control, shown["controls"]))
    panel = (
        '<div class="panel"><b></b><span class="y"></span><div class="plot"></div>'
        '<span class="x"></span><i></i></div>'
    )
    return (
        f'<figure class="chart{" explorer" if controls else ""}" data-panels="{shown["panels"]}" '
        f'data-pieces="{escape(json.dumps(figure["pieces"]))}">'
        f'<figcaption aria-live="polite">{shown["title"]}</figcaption>'
        + (f'<div class="controls">{controls}</div>' if controls else "")
        + f'<div class="panels" role="img" aria-label="{escape(shown["alt"])}">'
        f'{panel * shown["panels"]}</div><div class="legend"></div>'
        f'<p class="failed" hidden>{text("site.figure_failed")}</p>'
        f"<noscript>{escape(shown['alt'])}</noscript></figure>"
    )


def roles_style() -> str:
    light, dark = [], []
    for role, look in LOOKS.items():
        pattern = DASHES[look.dashes] if isinstance(look.dashes, str) else look.dashes[1]
        dashes = " ".join(f"{2 * length:g}" for length in pattern) or "none"
        light.append(f".role-{role} {{ color: {look.colour}; --dashes: {dashes} }}\n")
        dark.append(f"[data-theme=dark] .role-{role} {{ color: {_on_dark(look.colour)} }}\n")
    return f"{''.join(light)}@media screen {{\n{''.join(dark)}}}\n"


def _control(control: dict[str, Any]) -> str:
    options, start = control["options"], control["start"]
    opening = f'name="{control["name"]}" autocomplete="off"'
    if control["menu"]:
        listed = "".join(
            f'<option value="{index}"{" selected" * (index == start)}>{escape(option)}</option>'
            for index, option in enumerate(options)
        )
        field = f"<select {opening}>{listed}</select>"
    else:
        field = (
            f'<b aria-hidden="true">{escape(options[start])}</b>'
            f'<input type="range" {opening} max="{len(options) - 1}" value="{start}" '
            f'data-options="{escape(json.dumps(options))}">'
        )
    return f"<label><span>{control['label']}</span>{field}</label>"


def _on_dark(colour: str) -> str:
    """The same hue, light enough to read. Black, the true risk's colour, turns white."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(c / 255 for c in bytes.fromhex(colour[1:])))
    if not saturation:
        lightness = max(0.6, 0.95 - 0.65 * lightness)
    else:  # violets look darker than they measure
        lightness = (0.45 if 0.6 < hue < 0.95 else 0.3) + 0.62 * lightness
    channels = colorsys.hls_to_rgb(hue, lightness, min(saturation, 0.8))
    return "#" + bytes(round(255 * channel) for channel in channels).hex()
