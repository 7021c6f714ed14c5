"""What the tests of the recipes share."""

import contextlib
import http.client
import re
import socket
import ssl
import subprocess
from dataclasses import dataclass
from pathlib import Path

from websockets.sync.client import connect

RECIPES = Path(__file__).parents[2] / "spec/deploy"
HOST = "games.example.org"
TIMEOUT = 60

# Below the ports that the system hands out, so that nobody else is given one before it is used.
UNUSED_PORTS = iter(range(20_000, 32_000))


@dataclass
class Daemon:
    process: subprocess.Popen
    lines: int
    page: int
    metrics: int
    data: Path

    def ask(self, *requests):
        with socket.create_connection(("127.0.0.1", self.lines), TIMEOUT) as stream:
            return exchange(stream, *requests)


def recipe(name, changes):
    text = (RECIPES / name).read_text()
    assert all(old in text for old in changes), f"{name} lacks one of {list(changes)}"
    # In one pass, since a new port may start like an old one.
    return re.sub("|".join(map(re.escape, changes)), lambda found: changes[found[0]], text)


def free_port():
    """Each is given once."""
    for port in UNUSED_PORTS:
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("no port is free")


def field(reply, name):
    return reply.split(f" {name}=")[1].split()[0]


def exchange(stream, *requests):
    """The reply to the last request."""
    with stream.makefile("rw") as lines:
        for request in requests:
            print(request, file=lines, flush=True)
            reply = next(line for line in lines if line.startswith(("ok", "error")))
    return reply.strip()


def tls(keys, port, source="127.0.0.1"):
    """A connection that has checked the certificate and its name."""
    plain = socket.create_connection(("127.0.0.1", port), TIMEOUT, (source, 0))
    context = ssl.create_default_context(cafile=keys / "fullchain.pem")
    return context.wrap_socket(plain, server_hostname=HOST)


def get(port, path, keys=None, headers=None):
    client = http.client.HTTPConnection(HOST if keys else "127.0.0.1", port, timeout=TIMEOUT)
    if keys:
        client.sock = tls(keys, port)
    client.request("GET", path, headers=headers or {})
    with client.getresponse() as response:
        answer = response.status, response.read().decode()
    client.close()
    return answer


def websocket(keys, port, path, source="127.0.0.1", **options):
    """As the page opens it, but it sends no pings of its own."""
    return connect(
        f"wss://{HOST}:{port}{path}",
        sock=socket.create_connection(("127.0.0.1", port), TIMEOUT, (source, 0)),
        ssl=ssl.create_default_context(cafile=keys / "fullchain.pem"),
        origin=options.pop("origin", f"https://{HOST}:{port}"),
        ping_interval=None,
        **options,
    )


def say(connection, request):
    connection.send(request)
    while not (line := connection.recv(TIMEOUT)).startswith(("ok", "error")):
        pass
    return line
