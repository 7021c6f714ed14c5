import re
import resource
import socket
import subprocess

import pytest

from deployment import HOST, RECIPES, TIMEOUT, exchange, free_port, recipe, tls


@pytest.fixture
def tunnel(daemon, start, folder, keys):
    """Starts a server behind stunnel, as the recipe's first line says, and gives stunnel's port."""

    def tunnel(*flags):
        port, config = free_port(), folder / "server.conf"
        changes = {
            "3647": f"127.0.0.1:{port}",
            ":3645": f":{daemon(*flags).lines}",
            "/etc/fogline": str(keys),
        }
        config.write_text("debug = err\n" + recipe("stunnel-server.conf", changes))
        wanted = int(re.search(r"prlimit --nofile=(\d+) stunnel", config.read_text())[1])
        files = min(wanted, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
        start(["prlimit", f"--nofile={files}", "stunnel", config], port)
        return port

    return tunnel


def test_more_than_500_clients_get_through(tunnel, keys):
    port = tunnel()
    clients = [tls(keys, port) for _ in range(600)]
    assert [exchange(client, "isready") for client in clients] == ["ok"] * 600
    for client in clients:
        client.close()


def test_limits_go_by_the_address_that_stunnel_saw(tunnel, keys):
    port = tunnel("--max-per-address", "1")
    with tls(keys, port, "127.0.0.2") as first:
        assert exchange(first, "isready") == "ok"
        with tls(keys, port, "127.0.0.2") as second, tls(keys, port, "127.0.0.3") as other:
            assert b"--max-per-address" in second.recv(1000)
            assert exchange(other, "isready") == "ok"


@pytest.mark.parametrize("name", [HOST, "other.example"])
def test_both_clients_check_the_name(tunnel, start, folder, keys, name):
    server, port, config = tunnel(), free_port(), folder / "client.conf"
    changes = {
        ":3645": f":{port}",
        f"{HOST}:3647": f"127.0.0.1:{server}",
        "/etc/ssl/certs/ca-certificates.crt": str(keys / "fullchain.pem"),
        HOST: name,
    }
    config.write_text(recipe("stunnel-client.conf", changes))
    start(["stunnel", config], port)
    with socket.create_connection(("127.0.0.1", port), TIMEOUT) as stream:
        try:
            is_served = exchange(stream, "isready") == "ok"
        except (ConnectionError, StopIteration):
            is_served = False
    assert is_served == (name == HOST)

    by_hand = re.search(r"openssl s_client .*", (RECIPES.parent / "deploy.md").read_text())[0]
    command = by_hand.replace(f"{HOST}:3647", f"127.0.0.1:{server}").replace(HOST, name).split()
    command += ["-CAfile", keys / "fullchain.pem"]
    talk = subprocess.run(command, input=b"quit\n", capture_output=True, timeout=TIMEOUT)
    assert talk.stdout == (b"ok\n" if name == HOST else b"")
