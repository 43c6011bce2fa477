"""The Helm chart: rendered, sent to the test's API server, or run as processes on loopback."""

import os
import subprocess
from collections import defaultdict
from pathlib import Path

import yaml

from tests.support.certificates import write_certificates
from tests.support.processes import Process, free_port

ROOT = Path(__file__).parents[2]
CHART = ROOT / "deploy/helm/cocite"
ADMIN_KEY = "an-admin-key-for-these-tests"


def tool(name, *arguments, stdin=None):
    """Runs helm or kubectl against the test's own API server, never the developer's."""
    program = Path(os.environ["COCITE_TEST_CLUSTER_BIN"]) / name
    command = [program, "--kubeconfig", os.environ["COCITE_TEST_KUBECONFIG"], *arguments]
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done


def rendered(kind, *options):
    """The chart's objects of one kind, by component."""
    objects = yaml.safe_load_all(tool("helm", "template", "cocite", CHART, *options).stdout)
    return {
        each["metadata"]["labels"]["app.kubernetes.io/component"]: each
        for each in objects
        if each and each["kind"] == kind
    }


def containers(workload):
    return workload["spec"]["template"]["spec"]["containers"]


class Cluster:
    """Does the kubelet's part: fills in secrets and mounts, and runs two replicas of each Deployment.

    They share a port on loopback's two addresses, so that "localhost" names both, as a headless Service would.
    """

    def __init__(self, environments, database_url, folder):
        self._environments = environments
        self._secrets = {"cocite-database": database_url, "cocite-admin-key": ADMIN_KEY}
        self._mounts = folder / "mounts"
        write_certificates(self._mounts / "tls/internal")
        self.authority = write_certificates(self._mounts / "tls/public") / "ca.crt"
        deployments = rendered("Deployment")
        self._ports = {name: free_port() for name in deployments}
        self.replicas = defaultdict(list)
        for name, deployment in deployments.items():
            (container,) = containers(deployment)
            for number, host in enumerate(("127.0.0.1", "::1")):
                settings = self._settings(container) | {"COCITE_HOST": host, "COCITE_PORT": str(self._ports[name])}
                self.replicas[name].append(Process(self._command(container), settings, folder / f"{name}-{number}.log"))

    @property
    def processes(self):
        return [process for replicas in self.replicas.values() for process in replicas]

    def target(self, name):
        return f"dns:///localhost:{self._ports[name]}"

    def migrate(self):
        jobs = [
            subprocess.Popen(self._command(container), env=os.environ | self._settings(container))
            for container in containers(rendered("Job")["migrate"])
        ]
        assert [job.wait() for job in jobs] == [0, 0, 0]

    def _command(self, container):
        image = container["image"].rpartition("/")[2].partition(":")[0]
        program, *arguments = container["command"] + container.get("args", [])
        return [self._environments[image].with_name(program), *arguments]

    def _settings(self, container):
        settings = {variable["name"]: self._value(variable) for variable in container["env"]}
        return settings | {"COCITE_OFFLINE": "true"}

    def _value(self, variable):
        if "valueFrom" in variable:
            return self._secrets[variable["valueFrom"]["secretKeyRef"]["name"]]
        name, value = variable["name"], variable["value"]
        if name.endswith("_PORT"):
            return str(free_port())
        if name.endswith("_TARGET"):
            return self.target(value.removeprefix("dns:///cocite-").partition(".")[0])
        if name == "COCITE_DRAIN_DELAY_SECONDS":
            return "0.2"  # Here there are no endpoints to update.
        return f"{self._mounts}{value}" if value.startswith("/tls/") else value
