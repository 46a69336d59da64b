"""Buttons and forms. Each says which key presses it and what it asks: `desk.js` reads that."""

import json
from html import escape

from coursekit.common.language import text

_KEY_CAPS = {"Enter": "↵", "ArrowLeft": "←", "ArrowRight": "→", "Delete": "Del", "Q": "⇧q"}


def key_cap(key: str) -> str:
    return f"<kbd>{_KEY_CAPS.get(key, key)}</kbd>"


def button(key: str, action: str, label: str = "", *, state: str = "", **form: str) -> str:
    """`label` is HTML; without one, it is the action's entry in the catalogue."""
    request = escape(json.dumps({"do": action, "form": form}))
    pressed = f' data-key="{key}"' if key else ""
    content = (key_cap(key) if key else "") + (label or f"<span>{text(f'desk.do_{action}')}</span>")
    return f'<button{pressed} data-request="{request}" {state}>{content}</button>'


def dialog(key: str, action: str, label: str, fields: str) -> str:
    """A button that opens a form, which Enter sends."""
    request = escape(json.dumps({"do": action}))
    return (
        f'<button data-key="{key}" data-opens>{key_cap(key)}<span>{label}</span></button>'
        f'<dialog aria-label="{label}"><form data-request="{request}"><h2>{label}</h2>{fields}'
        f'<p class="aside"><input type="submit" value="OK"> {text("desk.dialog_keys")}</p>'
        "</form></dialog>"
    )


def banner(html: str, is_open: bool) -> str:
    return f'<div class="banner {"doubt" * is_open}"><p>{html}</p></div>'


def field(name: str, label: str, value: str = "", more: str = "") -> str:
    return (
        f'<input name="{escape(name)}" value="{escape(value)}" aria-label="{label}" '
        f'placeholder="{label}" autocomplete="off" {more}>'
    )
