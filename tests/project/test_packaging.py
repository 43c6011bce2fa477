import filecmp
import re
import subprocess
import tomllib
from pathlib import Path

import yaml

import cocite
from cocite_cli.main import main

ROOT = Path(__file__).parents[2]
MEMBERS = sorted([*ROOT.glob("clients/*/pyproject.toml"), *ROOT.glob("services/**/pyproject.toml")])


def read(path):
    return tomllib.loads(path.read_text())


def packages(path):
    return {path.parent / each for each in read(path)["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]}


def requirements(path):
    project = read(path)["project"]
    extras = [
        each for name, group in project.get("optional-dependencies", {}).items() if name != "dev" for each in group
    ]
    return {each for each in (*project["dependencies"], *extras) if not each.startswith("cocite-")}


def test_the_root_project_is_the_sum_of_its_members():
    root = ROOT / "pyproject.toml"
    assert requirements(root) == set().union(*map(requirements, MEMBERS))
    assert packages(root) == set().union(*map(packages, MEMBERS))


def test_the_packages_the_command_and_the_chart_have_one_version(capsys):
    for project in (ROOT / "pyproject.toml", *MEMBERS):
        assert (project.parent / read(project)["tool"]["hatch"]["version"]["path"]).samefile(cocite.__file__)
    assert (main(["--version"]), capsys.readouterr().out) == (0, f"cocite {cocite.__version__}\n")
    chart = yaml.safe_load((ROOT / "deploy/helm/cocite/Chart.yaml").read_text())
    assert chart["version"] == chart["appVersion"] == cocite.__version__


def test_every_requirement_is_pinned():
    pinned = set(re.findall(r"^([\w-]+)==", (ROOT / "constraints.txt").read_text(), re.MULTILINE))
    assert {re.match(r"[\w-]+", each)[0] for each in requirements(ROOT / "pyproject.toml")} <= pinned


def test_the_committed_stubs_are_current(tmp_path):
    subprocess.run([ROOT / "scripts/generate-stubs.sh", tmp_path], check=True)
    fresh, committed = tmp_path / "cocite/v1", ROOT / "clients/python/src/cocite/v1"
    names = sorted(path.name for path in fresh.iterdir())
    assert names == sorted(path.name for path in committed.glob("*_pb2*"))
    assert filecmp.cmpfiles(fresh, committed, names, shallow=False)[0] == names, "run `make protos`"
