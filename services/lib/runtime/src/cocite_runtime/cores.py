"""How much to do at once, where no setting says."""

import math
import os
from pathlib import Path

# Each worker holds a parser or a model's activations, and more would only queue for the database.
_MOST_WORKERS = 8
_CGROUP_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def default_workers(quota_file: Path = _CGROUP_QUOTA) -> int:
    """The cores that this process may use. A container sees all of its node's, whatever its CPU limit."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _quota_in_cores(quota_file) or cores, _MOST_WORKERS)


def _quota_in_cores(file: Path) -> int | None:
    if not os.access(file, os.R_OK):
        return None
    quota, period = file.read_text().split()
    return None if quota == "max" else math.ceil(int(quota) / int(period))
