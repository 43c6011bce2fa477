"""Every benchmark, each in a fresh process. Run it on an idle machine.

python -m benchmarks [FOLDER of English text files, in place of generated ones]
"""

import subprocess
import sys

GENERATED = (
    "graph",
    "importing",
    "growing",
    "resolving",
    "search",
    "parsing",
    "syncing",
    "answering",
    "tables",
    "interfaces",
    "starting",
    "overload",
    "replicas",
)
ON_TEXT = ("searchable", "settling", "surveying")


def main() -> None:
    folder = ["--folder", sys.argv[1]] if sys.argv[1:] else []
    failed = []
    for name in (*GENERATED, *ON_TEXT):
        print(f"\n== {name}", flush=True)
        if subprocess.run(
            [sys.executable, "-m", f"benchmarks.{name}", *(folder if name in ON_TEXT else [])]
        ).returncode:
            failed.append(name)
    sys.exit(f"could not be measured: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
