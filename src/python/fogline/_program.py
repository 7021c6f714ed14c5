"""Where the `fogline` program is."""

import contextlib
import functools
import shutil
from importlib import metadata
from pathlib import Path


@functools.cache
def program() -> str:
    """The one that came with this package, even if its environment is not active."""
    with contextlib.suppress(metadata.PackageNotFoundError):
        for file in metadata.files("fogline") or []:
            if file.name in ("fogline", "fogline.exe") and Path(file.locate()).is_file():
                return str(Path(file.locate()).resolve())
    if found := shutil.which("fogline"):
        return found
    raise FileNotFoundError("the fogline program is neither installed here nor on the PATH")
