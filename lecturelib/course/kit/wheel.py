"""The students' wheel: this package and the book, with no solution or hidden test.

It is packed from the files in use, so it needs no checkout and no network.
"""

import json
import tempfile
from collections.abc import Iterator, Mapping
from importlib.metadata import distribution
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from wheel.wheelfile import WheelFile

import lecturelib
from lecturelib._material import files_in, material
from lecturelib._storage import write_atomically

# The build tag tells it from the ordinary wheel, which must not be handed out.
WHEEL_NAME = f"lecturelib-{lecturelib.__version__}-1students-py3-none-any.whl"
KIT_RECORD = "lecturelib/_files/kit.json"
ABOUT = """\
Wheel-Version: 1.0
Generator: lecturelib
Root-Is-Purelib: true
Build: 1students
Tag: py3-none-any
"""


def write_wheel(
    folder: Path,
    handouts: Mapping[PurePosixPath, bytes],
    kit: Mapping[str, str] | None = None,
) -> Path:
    """Write the wheel into a folder. Its `start` will give these assignments.

    `kit` holds the digests of the files that are handed out beside it.
    """
    record = json.dumps({"format": 1, "files": kit or {}}).encode()
    with tempfile.TemporaryDirectory() as scratch:
        with WheelFile(Path(scratch, WHEEL_NAME), "w") as wheel:
            for name, content in [(KIT_RECORD, record), *_contents(handouts)]:
                entry = ZipInfo(name)  # its date is fixed
                entry.external_attr = 0o100644 << 16
                wheel.writestr(entry, content, ZIP_DEFLATED)
        write_atomically(folder / WHEEL_NAME, Path(scratch, WHEEL_NAME).read_bytes())
    return folder / WHEEL_NAME


def recorded_kit(wheel: Path) -> dict[str, str]:
    """Return the digests that a wheel was written with, or none if it is damaged."""
    try:
        with ZipFile(wheel) as archive:
            return json.loads(archive.read(KIT_RECORD))["files"]
    except (BadZipFile, KeyError):
        return {}


def _contents(handouts: Mapping[PurePosixPath, bytes]) -> Iterator[tuple[str, bytes]]:
    for name, content in files_in(Path(lecturelib.__file__).parent):
        if name.parts[0] != "_files":
            yield f"lecturelib/{name}", content
    for name, content in files_in(material("book")):
        if name.parts[0] != "slides":  # their notes are for the instructor
            yield f"lecturelib/_files/book/{name}", content
    yield "lecturelib/_files/_toc.yml", material("_toc.yml").read_bytes()
    for name, content in handouts.items():
        yield f"lecturelib/_files/exercises/handouts/{name}", content
    installed = distribution("lecturelib")
    if installed.version != lecturelib.__version__:
        raise ValueError(
            f"lecturelib {lecturelib.__version__} is installed under the number "
            f"{installed.version}; install it again."
        )
    about = f"lecturelib-{installed.version}.dist-info"
    for file in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        yield f"{about}/{file}", (installed.read_text(file) or "").encode()
    yield f"{about}/WHEEL", ABOUT.encode()
