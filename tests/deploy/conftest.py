"""The real programs, started on loopback from the recipes of spec/deploy."""

import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from deployment import HOST, Daemon, free_port, recipe


@pytest.fixture(scope="session")
def keys(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys")
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    files = (
        f"-keyout privkey.pem -out fullchain.pem -subj /CN={HOST} -addext subjectAltName=DNS:{HOST}"
    )
    subprocess.run([*request.split(), *files.split()], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture
def folder():
    """Unlike tmp_path, one that another user may enter."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture
def start(folder):
    """Starts a program, and waits until it listens on a port. It ends before the folder goes."""
    running = []

    def start(command, port):
        running.append(process := subprocess.Popen(command, stdout=subprocess.DEVNULL))
        deadline = time.monotonic() + 60
        while True:
            assert process.poll() is None and time.monotonic() < deadline, command
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    return process
            time.sleep(0.02)

    yield start
    for process in running:
        process.terminate()
        process.wait()


@pytest.fixture
def daemon(start, folder):
    """Starts a server as the systemd unit does."""

    def daemon(*flags, data="data", wrapper=()):
        ports = [free_port() for _ in range(3)]
        changes = {f":{old}": f":{new}" for old, new in zip((3645, 3646, 3648), ports, strict=True)}
        program = shutil.copy(shutil.which("fogline"), folder) if wrapper else "fogline"
        unit = recipe("fogline.service", changes | {"/var/lib/fogline": str(folder / data)})
        arguments = unit.replace("\\\n", "").split("ExecStart=")[1].splitlines()[0].split()[1:]
        process = start([*wrapper, program, *arguments, *flags], ports[2])
        return Daemon(process, *ports, folder / data)

    return daemon


@pytest.fixture
def nginx(start, folder, keys):
    """Starts nginx with a recipe, and gives its port."""

    def nginx(name, changes, more=""):
        port = free_port()
        site = recipe(
            name, {"listen 443": f"listen 127.0.0.1:{port}", "/etc/fogline": str(keys)} | changes
        )
        paths = "".join(
            f"{it}_temp_path {folder}/{it};"
            for it in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        main = f"daemon off; pid {folder}/pid; events {{ worker_connections 4096; }}"
        (folder / "nginx.conf").write_text(
            f"{main} http {{ access_log off; {paths} {more}\n{site} }}"
        )
        start(["nginx", "-e", "stderr", "-c", folder / "nginx.conf"], port)
        return port

    return nginx
