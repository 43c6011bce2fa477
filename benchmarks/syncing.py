"""The processor time of `cocite add` on ten times the files, and of `cocite sync` when none has changed.

python -m benchmarks.syncing [--files 10000]
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.prose import Prose

MOST_GROWTH = 12.0
MOST_SHARE = 1 / 20


def seconds_of(command: str, folder: Path) -> float:
    """Of the whole command, with its four services and its readers."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    words = ["--data", f"{folder}-data", command, str(folder)]
    subprocess.run([sys.executable, "-m", "cocite_cli", *words], check=True, stdout=subprocess.DEVNULL)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def written(folder: Path, count: int) -> Path:
    """A sentence each: the shorter the files, the less adding them costs beside a sync."""
    prose = Prose()
    for number in range(count):
        (path := folder / f"{number // 100}/{number}.txt").parent.mkdir(parents=True, exist_ok=True)
        path.write_text(prose.paragraph().partition(". ")[0] + ".", encoding="utf-8")
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=10_000)
    count = parser.parse_args().files
    with tempfile.TemporaryDirectory() as scratch:
        folders = [written(Path(scratch) / str(each), each) for each in (1, count // 10, count)]
        start, few, many = (seconds_of("add", folder) for folder in folders)
        unchanged = seconds_of("sync", folders[-1])
    print(
        f"adding {count:,} files: {many:.1f} s, and {count // 10:,}: {few:.1f} s. Less the {start:.1f} s of one file, "
        f"{(many - start) / (few - start):.1f} times (target {MOST_GROWTH:g})\n"
        f"a sync of {count:,} unchanged: {unchanged:.2f} s, {unchanged / many:.3f} of adding (target {MOST_SHARE})"
    )


if __name__ == "__main__":
    main()
