"""A folder of models that any number of processes may fill at once."""

import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from cocite_models.errors import ModelUnavailable


@dataclass(frozen=True)
class ModelCache:
    root: Path
    offline: bool

    def provide(self, entry: str, build: Callable[[Path, Path], None]) -> Path:
        """The folder of `entry`, made by `build(scratch, target)` if nobody has made it yet.

        An entry appears by one rename, so it is whole or absent, and reading it needs no lock and no right to write.
        The scratch folder outlives a failure, so that files already downloaded are not downloaded again.
        """
        folder = self.root / entry
        if folder.is_dir():
            return folder
        from filelock import FileLock

        scratch = self.root / f".{entry}.partial"
        try:
            self.root.mkdir(parents=True, exist_ok=True)
            with FileLock(self.root / f".{entry}.lock"):
                if not folder.is_dir():
                    target = scratch / "ready"
                    if target.exists():
                        shutil.rmtree(target)
                    target.mkdir(parents=True)
                    build(scratch, target)
                    target.rename(folder)
                    shutil.rmtree(scratch)
        except OSError as error:
            raise ModelUnavailable(
                f"cannot write to the model cache {self.root} ({error}); set COCITE_MODEL_CACHE to a writable folder"
            ) from error
        return folder

    def require_network(self, name: str) -> None:
        if self.offline:
            raise ModelUnavailable(
                f"the model {name} is not in {self.root} and COCITE_OFFLINE is set; "
                "run `cocite models fetch` where there is a network"
            )


def announce(message: str) -> None:
    """Explain a long wait. Standard output is kept for results."""
    print(message, file=sys.stderr, flush=True)
