"""JupyterLab's settings for the course, kept in the learner's folder."""

import contextlib
import json
import shutil
from pathlib import Path
from typing import Any

from coursekit.common.files import write_whole

SETTINGS: dict[str, dict[str, Any]] = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    # Opening a table that is not UTF-8 would show an error, though the upload worked.
    "filebrowser-extension/browser": {"autoOpenUploads": False},
}
FRENCH = {"translation-extension/plugin": {"locale": "fr_FR"}}


def lab_settings(folder: Path, lang: str) -> Path:
    """The folder of JupyterLab's settings for this language, made on the first call.

    They start as a copy of the user's own, and are the learner's to change from then on.
    JupyterLab translates its menus from the user's settings alone, not from overridden defaults.
    """
    settings = folder / ".jupyterlab" / lang
    is_new = not settings.exists()
    if is_new:
        from jupyterlab.commands import get_user_settings_dir  # takes over a second

        with contextlib.suppress(OSError):  # most learners have none
            shutil.copytree(get_user_settings_dir(), settings, copy_function=shutil.copyfile)
    ours = SETTINGS | FRENCH if lang == "fr" else SETTINGS
    for name, content in ours.items():
        file = settings / "@jupyterlab" / f"{name}.jupyterlab-settings"
        if is_new or not file.exists():
            write_whole(file, json.dumps(content))
    return settings
