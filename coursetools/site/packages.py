"""Other people's fonts, scripts and runtimes, taken from their makers' packages at build.

Each comes through npm or pip, as the machine has them configured, and must match its hash.
"""

import hashlib
import io
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from coursekit.common.files import write_whole
from coursetools.cache import cache_folder

TIMEOUT = 300  # seconds for one download
NPM = ["npm", "pack", "--ignore-scripts", "--fetch-retries=0", "--fetch-timeout=20000"]
PIP = [
    *(sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"),
    *("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"),
    *("--retries=0", "--timeout=20", "--disable-pip-version-check", "--no-input"),
]


@dataclass(frozen=True)
class Package:
    """`members` maps a file of the site to its path in an npm package. A wheel is taken whole."""

    name: str
    sha256: str
    members: Mapping[str, str]

    @property
    def is_wheel(self) -> bool:
        return "==" in self.name

    def files(self) -> dict[str, bytes]:
        """Its files by their names in the site. Empty if the package cannot be downloaded."""
        archive = self._cached() or self._downloaded()
        if archive is None:
            return {}
        if self.is_wheel:
            return dict.fromkeys(self.members, archive)
        with tarfile.open(fileobj=io.BytesIO(archive)) as opened:
            files = {}
            for name, path in self.members.items():
                if member := opened.extractfile(f"package/{path}"):
                    files[name] = member.read()
            return files

    @property
    def _cache_file(self) -> Path:
        return cache_folder() / "packages" / self.sha256

    def _cached(self) -> bytes | None:
        return self._verified(self._cache_file) if self._cache_file.is_file() else None

    def _downloaded(self) -> bytes | None:
        program, *options = PIP if self.is_wheel else NPM
        with tempfile.TemporaryDirectory() as scratch:
            command = [shutil.which(program) or program, *options, self.name]
            try:
                subprocess.run(command, cwd=scratch, capture_output=True, timeout=TIMEOUT)
            except (OSError, subprocess.TimeoutExpired):
                return None
            for file in Path(scratch).glob("*.*"):
                if archive := self._verified(file):
                    write_whole(self._cache_file, archive)
                    return archive
        return None

    def _verified(self, file: Path) -> bytes | None:
        """The file's content, or None if it does not match the hash."""
        archive = file.read_bytes()
        return archive if hashlib.sha256(archive).hexdigest() == self.sha256 else None


PYODIDE = Package(
    "pyodide@314.0.8",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    {
        # Not every host serves ".mjs" as a script.
        "python/pyodide.js": "pyodide.mjs",
        "python/pyodide.asm.js": "pyodide.asm.mjs",
        "python/pyodide.asm.wasm": "pyodide.asm.wasm",
        "python/pyodide-lock.json": "pyodide-lock.json",
        "python/python_stdlib.zip": "python_stdlib.zip",
        "python/package.json": "package.json",  # names its licence and its source
    },
)
NUMPY = Package(
    "numpy==2.6.0",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    {"python/numpy.zip": ""},
)
PRISM = Package(
    "prismjs@1.30.0",
    "ac16a9106a28c53b6a6313993c816a3a02525fdfefd7614fc1703df915a9fc11",
    {
        "prism/core.js": "components/prism-core.min.js",
        "prism/python.js": "components/prism-python.min.js",
        "prism/LICENSE.txt": "LICENSE",
    },
)
FONTS = [
    Package(
        "@fontsource-variable/source-serif-4@5.3.2",
        "6b6db345f62d6ea1fa123f170825cf59c1cfb581f385968cd0fe288de1cb3c65",
        {
            "fonts/serif.woff2": "files/source-serif-4-latin-wght-normal.woff2",
            "fonts/serif-italic.woff2": "files/source-serif-4-latin-wght-italic.woff2",
            "fonts/serif-greek.woff2": "files/source-serif-4-greek-wght-normal.woff2",
            "fonts/serif-LICENSE.txt": "LICENSE",
        },
    ),
    Package(
        "@fontsource-variable/source-sans-3@5.3.2",
        "da1a5c9149222b5b58abdaf30866bcb4ef821bacf8d4302037b6e088f3300a19",
        {
            "fonts/sans.woff2": "files/source-sans-3-latin-wght-normal.woff2",
            "fonts/sans-greek.woff2": "files/source-sans-3-greek-wght-normal.woff2",
            "fonts/sans-LICENSE.txt": "LICENSE",
        },
    ),
    Package(
        "@fontsource/stix-two-math@5.3.0",
        "948de1b5470fbbd745fedbe6135797454fe833d94feecc6f2073cd771fe2f5fd",
        {
            "fonts/math.woff2": "files/stix-two-math-latin-400-normal.woff2",
            "fonts/math-LICENSE.txt": "LICENSE",
        },
    ),
]
PACKAGES = [PYODIDE, NUMPY, PRISM, *FONTS]
_FONT_VARIANTS = {"italic": "font-style: italic", "greek": "unicode-range: U+370-3FF"}


def fonts_style(files: Collection[str]) -> str:
    """A CSS rule for each font among `files`. Without one, the reader's own font is used."""
    rules = []
    for file in files:
        if font := re.fullmatch(r"fonts/([a-z]+)-?([a-z]*)\.woff2", file):
            family, variant = font.groups()
            descriptor = _FONT_VARIANTS.get(variant, "")
            weights = "400" if family == "math" else "200 900"
            rules.append(
                f'@font-face {{ font-family: "Book {family.title()}"; src: url({file}); '
                f"font-weight: {weights}; font-display: swap; {descriptor} }}\n"
            )
    return "".join(rules)
