"""A wheel of `coursekit` alone, for one's own work: no JupyterLab, lessons or grading."""

import base64
import hashlib

from coursetools.archives import installing_file, package_files, zipped
from coursetools.portable.archive import project

# What the functions import. The lessons' figures and exercises need more.
LIBRARIES = (
    *("numpy", "scipy", "pandas", "scikit-learn", "joblib"),
    *("beautifulsoup4", "openpyxl", "tqdm"),
)


def wheel_name() -> str:
    return f"risk_course-{project()['version']}-py3-none-any.whl"


def wheel() -> bytes:
    declared = project()
    needs = [line for line in declared["dependencies"] if line.partition(">=")[0] in LIBRARIES]
    metadata = [
        "Metadata-Version: 2.1",
        f"Name: {declared['name']}",
        f"Version: {declared['version']}",
        f"Requires-Python: {declared['requires-python']}",
        *(f"Requires-Dist: {line}" for line in needs),
    ]
    info = f"risk_course-{declared['version']}.dist-info"
    files = package_files("coursekit") | {
        f"{info}/METADATA": "\n".join([*metadata, ""]).encode(),
        f"{info}/WHEEL": b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/LICENSE": installing_file("LICENSE"),
    }
    record = [f"{name},sha256={_digest(content)},{len(content)}" for name, content in files.items()]
    files[f"{info}/RECORD"] = "\n".join([*record, f"{info}/RECORD,,", ""]).encode()
    return zipped(files)


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
