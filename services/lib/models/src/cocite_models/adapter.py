"""The small trained change that makes the checker of the entailment model. `training/checker` fits it."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cocite_models.errors import ModelUnavailable

if TYPE_CHECKING:
    from cocite_models.conversion.checkpoint import Floats

CHECKER_ADAPTER = Path(__file__).with_name("checker.safetensors")


@dataclass(frozen=True)
class Adapter:
    """The file holds what to add to a tensor under the tensor's name, or as the product of NAME.up and NAME.down."""

    file: Path
    model: str
    """The name of the one model that it may be merged into."""

    @cached_property
    def digest(self) -> str:
        try:
            return hashlib.sha256(self.file.read_bytes()).hexdigest()[:8]
        except OSError as error:
            raise self._unusable(f"cannot be read ({error.strerror})") from error

    def changes(self) -> dict[str, "Floats"]:
        """What to add to each tensor."""
        from safetensors import SafetensorError, safe_open

        try:
            stored: Any = safe_open(self.file, framework="numpy")
        except (OSError, SafetensorError) as error:
            raise self._unusable(f"cannot be read ({error})") from error
        if (fitted_to := (stored.metadata() or {}).get("model", "no model")) != self.model:
            raise self._unusable(f"was fitted to {fitted_to}, and not to {self.model}")
        changes = {name: stored.get_tensor(name).astype("float32") for name in stored.keys()}  # noqa: SIM118
        for name in [name.removesuffix(".up") for name in changes if name.endswith(".up")]:
            changes[name] = changes.pop(f"{name}.up") @ changes.pop(f"{name}.down")
        return changes

    def _unusable(self, fault: str) -> ModelUnavailable:
        return ModelUnavailable(f"the checker's adapter {self.file} {fault}; install cocite again")
