"""The clients' pings, ten times as fast, to a server that freezes well into a call."""

import signal
import subprocess
import sys
import time

import grpc

from cocite._channel import keepalive

SERVER = """
import grpc, threading
from concurrent.futures import ThreadPoolExecutor
stall = {"Stall": grpc.unary_unary_rpc_method_handler(lambda *_: threading.Event().wait())}
options = [("grpc.http2.min_ping_interval_without_data_ms", 100)]
server = grpc.server(ThreadPoolExecutor(1), [grpc.method_handlers_generic_handler("Slow", stall)], options=options)
port = server.add_insecure_port("127.0.0.1:0")
server.start()
print(port, flush=True)
server.wait_for_termination()
"""


def test_a_long_call_to_a_replica_that_freezes_is_still_given_up():
    with subprocess.Popen([sys.executable, "-c", SERVER], stdout=subprocess.PIPE, text=True) as server:
        target = f"127.0.0.1:{server.stdout.readline().strip()}"
        options = [(name, value // 10 if name.endswith("_ms") else value) for name, value in keepalive(target)]
        try:
            with grpc.insecure_channel(target, options) as channel:
                call = channel.unary_unary("/Slow/Stall").future(b"", timeout=25)
                time.sleep(5)
                assert not call.done()
                server.send_signal(signal.SIGSTOP)
                assert call.code() is grpc.StatusCode.UNAVAILABLE
        finally:
            server.kill()
