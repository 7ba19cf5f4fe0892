"""Starts servers and proxies on loopback, and ends them."""

import contextlib
import json
import socket
import subprocess
import time
from pathlib import Path

JAR = Path(__file__).resolve().parents[3] / "agent/target/deliberate.jar"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def url(port):
    return f"http://127.0.0.1:{port}/mcp"


def deliberate(folder, command, *arguments):
    config = str(folder / "deliberate.yaml")
    return ["java", "-jar", str(JAR), *command.split(), "--config", config, *arguments]


def forks(folder):
    lines = (line for file in folder.glob(".deliberate/runs/**/*.jsonl") for line in file.open())
    return sorted((r for r in map(json.loads, lines) if "tool" in r.get("chosen", {})), key=lambda r: r["timestamp"])


@contextlib.contextmanager
def listening(command, port, folder):
    log = folder / f"{port}.log"
    process = subprocess.Popen(command, cwd=folder, stdout=log.open("w"), stderr=subprocess.STDOUT)
    try:
        deadline = time.monotonic() + 120
        while True:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command} did not start:\n{log.read_text()}")
            time.sleep(0.2)
        yield url(port)
    finally:
        process.kill()
        process.wait()


def proxy(folder, upstream, port=None):
    port = port or free_port()
    command = deliberate(folder, "proxy", "--listen", f"127.0.0.1:{port}", "--upstream", upstream)
    return listening(command, port, folder)
