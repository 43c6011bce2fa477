"""Which files a path or the URL of a bucket stands for, and the ids that they get."""

import hashlib
import os
import stat
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, BinaryIO

from cocite.errors import InvalidArgument

__all__ = ["Folder", "FoundFile", "find_documents", "look_at"]

StrPath = str | os.PathLike[str]

# Lock files of office programs, and what file managers leave behind.
_CLUTTER_PREFIXES = (".", "~$")
_CLUTTER_NAMES = frozenset({"Thumbs.db", "desktop.ini", "__MACOSX"})
_BUCKETS = ("s3://", "gs://")


@dataclass(frozen=True)
class FoundFile:
    id: str
    """Its path below the folder given, else its name."""
    location: str
    """Its full path or URL. A pipe has none."""
    open: Callable[[], BinaryIO] = field(compare=False)
    path: Path | None = None
    stamp: object = None
    """Cheap to get, and likely to change when the file does."""
    checksum: str = ""
    """What a bucket says of its bytes."""

    @cached_property
    def fingerprint(self) -> str:
        """Times and sizes are no proof: a copy may keep both."""
        if self.checksum or not self.location:
            return self.checksum
        with self.open() as file:
            digest = hashlib.sha256()
            while piece := file.read(1 << 20):
                digest.update(piece)
        return digest.hexdigest()[:32]


@dataclass
class Folder:
    """What lies at one path. A single file is a folder of one."""

    location: str
    files: list[FoundFile] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)
    """Why, by location."""

    def require_files(self, name: StrPath) -> None:
        if not self.files:
            raise InvalidArgument(f"{name}: {self.unreadable.get(self.location, 'the folder holds no files')}")


def look_at(
    path: StrPath, *, leaving_out: StrPath | None = None, storage_options: Mapping[str, Any] | None = None
) -> Folder:
    """The files under a path or an s3:// or gs:// URL, but for hidden ones and those in the folder `leaving_out`."""
    if is_in_a_bucket(name := os.fspath(path)):
        from cocite._buckets import look_at_bucket

        return look_at_bucket(name, storage_options or {})
    root = Path(path)
    # A link to a file belongs to the folder that holds the link.
    real = root.parent.resolve() / root.name if root.is_file() else root.resolve()
    folder = Folder(printable_name(real.as_posix()))
    if not root.exists():
        folder.unreadable[folder.location] = "no such file or folder"
    elif root.is_dir():
        _walk(folder, root, "", {real} | ({Path(leaving_out).resolve()} if leaving_out else set()))
    else:
        name, location = printable_name(root.name), folder.location if root.is_file() else ""
        folder.files.append(local_file(name, location, root))
    return folder


def find_documents(*paths: StrPath) -> dict[str, Path]:
    """Each file under `paths` by the id that it asks for. Two files that ask for one id are refused."""
    found: dict[str, Path] = {}
    for root in paths:
        (folder := look_at(root)).require_files(root)
        for file in folder.files:
            if file.path and not (other := found.setdefault(file.id, file.path)).samefile(file.path):
                raise InvalidArgument(
                    f'{other} and {file.path} would both get the id "{file.id}": add a folder that holds them both'
                )
    return found


def local_file(name: str, location: str, path: Path, stamp: object = None) -> FoundFile:
    return FoundFile(name, location, partial(_open, path), path, stamp)


def is_in_a_bucket(location: str) -> bool:
    return location.startswith(_BUCKETS)


def is_clutter(name: str) -> bool:
    return name.startswith(_CLUTTER_PREFIXES) or name in _CLUTTER_NAMES


def printable_name(name: str) -> str:
    """A file's name as valid Unicode, which names written by old systems are not."""
    return name if name.isascii() else os.fsencode(name).decode(errors="backslashreplace")


def cause_of(error: OSError) -> str:
    return error.strerror.lower() if error.strerror else str(error)


def _open(path: Path) -> BinaryIO:
    return path.open("rb")


def _walk(found: Folder, folder: Path, below: str, passed: set[Path]) -> None:
    """`passed` holds the folders above, to which a link may lead back."""
    top = found.location.rstrip("/")
    try:
        names = sorted(os.listdir(folder))  # noqa: PTH208 - Sorting paths takes far longer.
    except OSError as error:
        found.unreadable[f"{top}/{below}".rstrip("/")] = cause_of(error)
        return
    for entry in (folder / name for name in names if not is_clutter(name)):
        name = below + printable_name(entry.name)
        try:
            about = entry.stat()
        except OSError as error:  # Such as a link to a drive that is not mounted.
            found.unreadable[f"{top}/{name}"] = cause_of(error)
            continue
        if stat.S_ISREG(about.st_mode):
            stamp = about.st_size, about.st_mtime_ns, about.st_ctime_ns
            found.files.append(local_file(name, f"{top}/{name}", entry, stamp))
        elif stat.S_ISDIR(about.st_mode) and (real := entry.resolve()) not in passed:
            _walk(found, entry, f"{name}/", passed | {real})
