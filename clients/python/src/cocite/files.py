"""Which files a path stands for, and the ids that they get."""

import os
from collections.abc import Iterator
from pathlib import Path

from cocite.errors import InvalidArgument

__all__ = ["find_documents"]

StrPath = str | os.PathLike[str]

# Lock files of office programs, and what file managers leave behind.
_CLUTTER_PREFIXES = (".", "~$")
_CLUTTER_NAMES = frozenset({"Thumbs.db", "desktop.ini", "__MACOSX"})


def find_documents(*paths: StrPath) -> dict[str, Path]:
    """Each file under `paths` by its document id: its path below the folder given, else its name.

    Hidden files inside a folder are left out. Two files that would get one id are refused, since the second would
    replace the first.
    """
    found: dict[str, Path] = {}
    for root in map(Path, paths):
        for name, file in _named_files(root):
            other = found.setdefault(printable_name(name), file)
            if other != file and not other.samefile(file):
                raise InvalidArgument(
                    f'{other} and {file} would both get the id "{name}": add a folder that holds them both'
                )
    return found


def printable_name(name: str) -> str:
    """A file's name as valid Unicode, which names written by old systems are not."""
    return os.fsencode(name).decode(errors="backslashreplace")


def _named_files(root: Path) -> list[tuple[str, Path]]:
    if not root.exists():
        raise InvalidArgument(f"{root}: no such file or folder")
    if not root.is_dir():
        return [(root.name, root)]
    files = [(file.relative_to(root).as_posix(), file) for file in _walk(root, frozenset())]
    if not files:
        raise InvalidArgument(f"{root}: the folder holds no files")
    return files


def _walk(folder: Path, ancestors: frozenset[Path]) -> Iterator[Path]:
    real = folder.resolve()
    if real in ancestors:  # A link back to a folder above.
        return
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith(_CLUTTER_PREFIXES) or entry.name in _CLUTTER_NAMES:
            continue
        if entry.is_dir():
            yield from _walk(entry, ancestors | {real})
        elif entry.is_file():
            yield entry
