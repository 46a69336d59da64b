"""The style sheet that gives each role of a mark its colour and its dashes, in both themes."""

import colorsys

from coursekit.drawing.style import LOOKS

DASHES = {"-": (), "--": (3.7, 1.6), "-.": (6.4, 1.6, 1, 1.6), ":": (1, 1.65)}  # Matplotlib's


def roles_style() -> str:
    light, dark = [], []
    for role, look in LOOKS.items():
        pattern = DASHES[look.dashes] if isinstance(look.dashes, str) else look.dashes[1]
        dashes = " ".join(f"{2 * length:g}" for length in pattern) or "none"
        light.append(f".role-{role} {{ color: {look.colour}; --dashes: {dashes} }}\n")
        dark.append(f"[data-theme=dark] .role-{role} {{ color: {_on_dark(look.colour)} }}\n")
    return f"{''.join(light)}@media screen {{\n{''.join(dark)}}}\n"


def _on_dark(colour: str) -> str:
    """The same hue, light enough to read. Black, the true risk's colour, turns white."""
    red, green, blue = (channel / 255 for channel in bytes.fromhex(colour.removeprefix("#")))
    hue, lightness, saturation = colorsys.rgb_to_hls(red, green, blue)
    is_grey, is_violet = saturation == 0, 0.6 < hue < 0.95
    if is_grey:
        lightness = max(0.6, 0.95 - 0.65 * lightness)
    elif is_violet:  # violets look darker than they measure
        lightness = 0.45 + 0.62 * lightness
    else:
        lightness = 0.3 + 0.62 * lightness
    channels = colorsys.hls_to_rgb(hue, lightness, min(saturation, 0.8))
    return "#" + bytes(round(255 * channel) for channel in channels).hex()
