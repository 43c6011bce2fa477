"""These tests run under scripts/with-cluster.sh, which starts what they need."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.chart import ROOT
from tests.support.processes import SERVICES


@pytest.fixture(scope="session")
def environments(tmp_path_factory):
    """The Python of each service's own environment, installed as its image is."""
    folder = tmp_path_factory.mktemp("environments")
    tools = {"PYTHON": sys.executable, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for service in SERVICES:
        subprocess.run([ROOT / "deploy/install.sh", service, folder / service], env=os.environ | tools, check=True)
    return {service: folder / service / "bin/python" for service in SERVICES}
