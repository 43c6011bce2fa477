"""The services as separate processes on loopback."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from cocite_runtime.process import address

SERVICES = ("resolver", "knowledge", "synthesis", "gateway")

_handed_out = set()


def free_port():
    while True:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port = listener.getsockname()[1]
        if port not in _handed_out:
            _handed_out.add(port)
            return port


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"{condition} did not hold within {seconds} s"
        time.sleep(0.05)
    return result


def is_healthy(port, service="", host="127.0.0.1"):
    with grpc.insecure_channel(address(host, port), [("grpc.use_local_subchannel_pool", 1)]) as channel:
        try:
            reply = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(service=service), timeout=5)
        except grpc.RpcError:
            return False
    return reply.status == health_pb2.HealthCheckResponse.SERVING


class Process:
    def __init__(self, command, settings, log):
        self.command, self.settings, self.log = command, settings, log
        self.port = int(settings["COCITE_PORT"])
        self.health_port = int(settings.get("COCITE_HEALTH_PORT", self.port))
        self.target = f"127.0.0.1:{self.port}"
        self.popen = None

    def start(self):
        with self.log.open("a") as log:
            self.popen = subprocess.Popen(self.command, env=os.environ | self.settings, stdout=log, stderr=log)
        return self

    def is_ready(self):
        return is_healthy(self.health_port, host=self.settings.get("COCITE_HOST", "127.0.0.1"))

    def wait_until_ready(self):
        eventually(lambda: self.popen.poll() is not None or self.is_ready())
        assert self.popen.poll() is None, self.log.read_text()

    def send(self, number):
        self.popen.send_signal(number)

    def stop(self, number=signal.SIGKILL):
        self.send(number)
        return self.popen.wait(120)


@contextmanager
def running(processes):
    with ExitStack() as stack:
        for process in processes:
            stack.callback(process.start().stop)
        for process in processes:
            process.wait_until_ready()
        yield


@contextmanager
def four_processes(folder, own_settings=None, **shared):
    """Each service under `cocite serve NAME`, by name."""
    ports = {name: free_port() for name in SERVICES}
    shared |= {"COCITE_DATA": str(folder / "data"), "COCITE_HTTP_PORT": "0"}
    shared |= {f"COCITE_{name.upper()}_TARGET": f"127.0.0.1:{port}" for name, port in ports.items()}
    processes = {
        name: Process(
            [sys.executable, "-m", "cocite_cli", "serve", name],
            shared | {"COCITE_PORT": str(port)} | (own_settings or {}).get(name, {}),
            folder / f"{name}.log",
        )
        for name, port in ports.items()
    }
    with running(processes.values()):
        yield processes
