import contextlib
import json
import time

import pytest
from websockets.exceptions import InvalidStatus

from deployment import HOST, RECIPES, field, get, say, websocket

WS = "/fogline/ws"


def behind(nginx, server, changes=None, more=""):
    return nginx("nginx.conf", {":3646": f":{server.page}"} | (changes or {}), more)


def test_the_page_and_its_socket_work_under_a_path_and_the_metrics_do_not(daemon, nginx, keys):
    port = behind(nginx, daemon())
    own = {"Origin": f"https://{HOST}:{port}"}
    paths = ["/fogline", "/fogline/", "/fogline/main.js", "/fogline/healthz", "/fogline/metrics"]
    assert [get(port, path, keys, own)[0] for path in paths] == [301, 200, 200, 200, 404]
    with websocket(keys, port, WS) as ann, websocket(keys, port, WS) as bo:
        say(ann, "host seabattle")
        assert "present=1,2" in say(bo, "join t1")
    with (
        pytest.raises(InvalidStatus, match="403"),
        websocket(keys, port, WS, origin="https://other.example"),
    ):
        pass


def test_debians_proxy_params_will_do(daemon, nginx, keys):
    own = (RECIPES / "nginx.conf").read_text()
    headers = own[own.index("proxy_set_header Host") : own.index("proxy_set_header Upgrade")]
    port = behind(nginx, daemon(), {headers: "include /etc/nginx/proxy_params;"})
    with websocket(keys, port, WS) as page:
        assert say(page, "isready") == "ok"


def test_a_long_line_arrives_as_one_message(daemon, nginx, keys):
    with websocket(keys, behind(nginx, daemon()), WS) as page:
        page.send("new stratego variant=classic\nset format=json\nsample n=1000")
        page.recv(), page.recv()
        assert len(json.loads(page.recv())["text"]) == 1000


def test_a_quiet_socket_outlasts_the_timeout_of_nginx(daemon, nginx, keys):
    port = behind(nginx, daemon("--keep-alive", "1s"), more="proxy_read_timeout 4s;")
    with websocket(keys, port, WS) as page:
        time.sleep(6)
        assert say(page, "isready") == "ok"


def test_limits_go_by_the_address_that_nginx_saw(daemon, nginx, keys):
    port = behind(nginx, daemon("--max-per-address", "1"))
    forged = {"X-Forwarded-For": "192.0.2.1"}
    with websocket(keys, port, WS, "127.0.0.2") as first:
        assert say(first, "isready") == "ok"
        with websocket(keys, port, WS, "127.0.0.2", additional_headers=forged) as second:
            assert "--max-per-address" in second.recv()
        with websocket(keys, port, WS, "127.0.0.3") as other:
            assert say(other, "isready") == "ok"


def test_a_link_and_its_rejoin_find_their_server_also_when_the_other_is_killed(daemon, nginx, keys):
    servers = {name: daemon("--name", name, data=name) for name in ("east", "west")}
    places = zip(("10.0.0.1:3646", "10.0.0.2:3646"), servers.values(), strict=True)
    port = nginx("nginx-several.conf", {old: f"127.0.0.1:{it.page}" for old, it in places})
    sources = [f"127.0.0.{last}" for last in range(2, 34)]

    def host(source):
        with websocket(keys, port, "/ws", source) as page:
            reply = say(page, "host seabattle")
            return field(reply, "table"), field(reply, "token")

    def rejoin(table, token):
        with (
            contextlib.suppress(InvalidStatus),
            websocket(keys, port, f"/ws?table={table}") as page,
        ):
            return field(say(page, f"rejoin {token}"), "table")

    seats = [host(source) for source in sources]
    assert {table.split("-")[0] for table, _ in seats} == {"east", "west"}
    assert [rejoin(*seat) for seat in seats] == [table for table, _ in seats]

    servers["east"].process.kill()
    servers["east"].process.wait()
    assert [rejoin(*seat) for seat in seats] == [
        it if it.startswith("west-") else None for it, _ in seats
    ]
    assert all(host(source)[0].startswith("west-") for source in sources)
    assert get(port, "/", keys)[0] == 200
