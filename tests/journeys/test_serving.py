import http.client
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.client import fetch
from tests.support.sites import Site


@pytest.fixture(scope="module")
def server(tmp_path_factory, site_template):
    with Site(tmp_path_factory.mktemp("site"), site_template) as site:
        yield site.serve()


def test_the_first_readers_of_the_reference_may_all_come_at_once(server):
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(fetch, [f"{server.url}/api/schema"] * 8))

    assert [status for status, _headers, _body in answers] == [200] * 8


def raw_answer(server, request):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(request)
        with closing(http.client.HTTPResponse(connection)) as response:
            response.begin()
            return response.status, response.read()


@pytest.mark.parametrize(
    "unfinished",
    [
        b"Content-Length: 1000000000\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n" + (b"400\r\n" + b" " * 1024 + b"\r\n") * 65,
    ],
    ids=["declared", "chunked"],
)
def test_a_body_over_64_kb_is_refused_before_it_has_arrived(server, unfinished):
    status, body = raw_answer(server, b"POST /api/v1/boosters HTTP/1.1\r\nHost: localhost\r\n" + unfinished)

    assert (status, json.loads(body)["code"]) == (413, "too_large")


def test_64_kb_is_the_last_size_accepted_and_a_client_still_sending_gets_its_answer(server):
    player = server.register("sizes")

    assert [player.post("/boosters", b"{}".ljust(size)).code for size in (65_536, 65_537, 20_000_000)] == [
        201,
        "too_large",
        "too_large",
    ]


def test_a_chunked_body_is_read(server):
    token = server.register("chunks").token
    head = f"POST /api/v1/boosters HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"

    _, body = raw_answer(
        server, head.encode() + b'Transfer-Encoding: chunked\r\n\r\n9\r\n{"price":\r\n2\r\n1}\r\n0\r\n\r\n'
    )

    assert json.loads(body)["code"] == "price_changed"


def test_unfinished_uploads_hold_no_threads(server):
    stalled = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(30)]
    for connection in stalled:
        connection.sendall(b"POST /api/v1/auth/login HTTP/1.1\r\nHost: localhost\r\nContent-Length: 50\r\n\r\n{")

    assert server.client().get("/cards").status == 200

    for connection in stalled:
        connection.close()


@pytest.mark.parametrize(
    "target",
    [
        b"/api/v1/cards?version=\xff",
        b"/api/v1/\xff",
        b"/api/v1/invites/%00",
        b"/%00",
        b"/static/%00",
        b"/admin/%ff",
        b"*",
    ],
)
def test_an_odd_address_is_no_500(server, target):
    assert raw_answer(server, b"GET " + target + b" HTTP/1.1\r\nHost: localhost\r\n\r\n")[0] < 500


@pytest.mark.parametrize(
    "content_type", ["application/json; charset=hex", "a/b; x*=bogus''%41", "multipart/form-data; boundary=\xff"]
)
@pytest.mark.parametrize("path", ["/api/v1/cards?version=1", "/healthz", "/admin/login/?next=/"])
def test_an_odd_content_type_is_no_500(server, path, content_type):
    for method in ("GET", "POST"):
        assert fetch(server.url + path, method, b"{}", {"Content-Type": content_type})[0] < 500


def test_only_staff_may_send_the_admin_a_large_body(server):
    assert fetch(f"{server.url}/admin/login/", "POST", b" " * 100_000, {"Cookie": "sessionid=madeupmadeup"})[0] == 413


def test_probes_answer_under_any_host_name_and_pages_do_not(server):
    answers = [
        fetch(server.url + path, headers={"Host": "pod-7"})[0] for path in ("/healthz", "/readyz", "/admin/login/")
    ]

    assert answers == [200, 200, 400]


def test_debug_pages_are_off(server):
    status, _, page = fetch(f"{server.url}/nowhere")

    assert status == 404
    assert b"URLconf" not in page


@pytest.mark.parametrize(
    ("arguments", "env", "cause"),
    [
        (["serve", "--workers", "2"], {}, "REDIS_URL"),
        (["serve", "--port", "http"], {}, "--port"),
        (["serve"], {"DATABASE_URL": "mysql://localhost/game"}, "DATABASE_URL"),
        (["serve"], {"MORIGARD_PUBLIC_URL": "game.example.com"}, "MORIGARD_PUBLIC_URL"),
        (["serve", "--port", "0"], {"MORIGARD_DATA_DIR": "/dev/null/data"}, "MORIGARD_DATA_DIR"),
        (["economy"], {"DATABASE_URL": "postgres:////no/such/socket/game"}, "DATABASE_URL"),
        (["economy", "--booster-price", "-1"], {}, "--booster-price"),
        (["audit"], {}, "`serve`"),
        (["verify", "missing.json"], {}, "missing.json"),
    ],
)
def test_a_command_that_fails_says_why_in_one_line_and_leaves_nothing(empty_site, arguments, env, cause):
    done = empty_site.run(*arguments, **env)

    (line,) = done.stderr.splitlines()
    assert done.returncode != 0
    assert cause in line
    assert list(empty_site.folder.iterdir()) == []


def test_a_database_that_cannot_hold_every_letter_is_refused(empty_site):
    if url := empty_site.env.get("DATABASE_URL"):
        empty_site.remake_database("TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'")

    done = empty_site.run("economy")

    refusal = "DATABASE_URL names a database in LATIN1. Create it with ENCODING 'UTF8'.\n"
    assert done.stderr == (refusal if url else "")  # SQLite's is always in UTF-8


def test_a_busy_port_is_named(empty_site, server):
    (line,) = empty_site.run("serve", "--port", server.port).stderr.splitlines()

    assert f"{server.port}: Address already in use" in line


@pytest.mark.parametrize("connection", ["Upgrade, HTTP2-Settings", "close, Upgrade"])
@pytest.mark.parametrize(
    "framed",
    ['Content-Length: 11\r\n\r\n{"price":1}', 'Transfer-Encoding: chunked\r\n\r\nb\r\n{"price":1}\r\n0\r\n\r\n'],
)
def test_a_request_that_offers_http_2_keeps_its_body(server, connection, framed):
    token = server.client().post("/auth/guest").ok["token"]
    head = f"POST /api/v1/boosters HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"

    _, body = raw_answer(server, f"{head}Connection: {connection}\r\nUpgrade: h2c\r\n{framed}".encode())

    assert json.loads(body)["code"] == "price_changed"


@pytest.mark.parametrize("start", [b"GET /healthz?", b"GET /healthz HTTP/1.1\r\nCookie: "], ids=["line", "header"])
def test_a_head_over_64_kb_is_refused_before_it_has_arrived(server, start):
    assert raw_answer(server, start.ljust(65_537, b"a"))[0] == 431


def test_a_tunnel_is_refused(server):
    assert raw_answer(server, b"CONNECT / HTTP/1.1\r\nHost: localhost\r\n\r\n")[0] == 403
