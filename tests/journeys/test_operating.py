import http.client
import json
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.client import fetch
from tests.support.factories import PASSWORD
from tests.support.metrics import TOKEN, scrape
from tests.support.sites import wait_for
from tests.support.streams import EventStream


@pytest.fixture(params=[1, 2], ids=["one process", "two processes"])
def server(request, site):
    site.env["MORIGARD_METRICS_TOKEN"] = TOKEN
    site.env["TMPDIR"] = str(site.folder)
    if request.param > 1:
        site.env["REDIS_URL"] = request.getfixturevalue("redis").url
    return site.serve("--workers", str(request.param))


def is_refused(server):
    try:
        socket.create_connection(("127.0.0.1", server.port), timeout=30).close()
    except ConnectionError:
        return True
    return False


@pytest.mark.skipif(len(getattr(os, "sched_getaffinity", lambda pid: ())(0)) < 2, reason="needs Linux and two cores")
def test_two_web_processes_on_two_cores_take_one_each_but_hash_passwords_on_both(site, redis):
    site.env["REDIS_URL"] = redis.url
    everywhere = os.sched_getaffinity(0)
    both = frozenset(sorted(everywhere)[:2])
    os.sched_setaffinity(0, both)
    try:
        server = site.serve("--workers", "2")
    finally:
        os.sched_setaffinity(0, everywhere)
    pid = server.process.pid
    web = [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]

    def threads_on_both():
        threads = [int(thread.name) for child in web for thread in Path(f"/proc/{child}/task").iterdir()]
        return sum(os.sched_getaffinity(thread) == both for thread in threads)

    before = threads_on_both()
    server.register("hashed")

    assert sorted(map(sorted, map(os.sched_getaffinity, web))) == [[core] for core in sorted(both)]
    assert threads_on_both() > before


def test_every_scrape_counts_all_processes_and_sigterm_drains_them(server, site):
    player = server.register("counted")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: player.get(f"/invites/CODE{number}"), range(80)))
        list(pool.map(lambda _: player.post("/boosters"), range(5)))
    for number in range(3):
        fetch(f"{server.url}/nowhere/{number}", "PROPFIND")

    with EventStream(player) as stream, socket.create_connection(("127.0.0.1", server.port), timeout=30) as slow:
        head = f"POST /api/v1/matches HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {player.token}\r\n"
        slow.sendall(f"{head}Content-Type: application/json\r\nContent-Length: 21\r\n\r\n".encode() + b'{"opponent":')
        with ThreadPoolExecutor(4) as pool:
            for read in pool.map(scrape, [server] * 8):
                assert read("http_requests_total", route="/api/v1/invites/{code}", status="404") == 80
                assert read("http_request_duration_seconds_count", route="/api/v1/invites/{code}") == 80
                assert read("http_requests_total", method="OTHER", route="other") == 3
                assert (read("booster_purchases_total"), read("open_streams")) == (3, 1)

        server.process.terminate()
        list(stream.blocks())  # raises if the stream is cut rather than ended
        wait_for(lambda: is_refused(server))
        slow.sendall(b'"invite"}')
        with closing(http.client.HTTPResponse(slow)) as answer:
            answer.begin()
            assert (answer.status, json.loads(answer.read())["status"]) == (201, "waiting")

    assert server.process.wait(timeout=60) == 0
    assert "ERROR" not in server.output
    assert list(site.folder.glob("morigard-metrics-*")) == []


def test_each_request_is_a_line_of_json_with_its_id_and_nothing_secret(site):
    server = site.serve()
    player = server.register("logged")
    code = player.post("/matches", {"opponent": "invite"}).ok["invite_code"]
    secret = player.open_booster()["proof"]["contributions"][0]["secret"]

    made_up = player.get(f"/invites/{code}?reset=hush-hush", x_request_id='bad "id"').headers["X-Request-ID"]
    passed_on = player.post("/boosters", b" " * 70_000, x_request_id="from-the-proxy").headers["X-Request-ID"]
    forged = fetch(f"{server.url}/admin/login/", "POST", b"")[1]["X-Request-ID"]

    lines = [json.loads(line) for line in server.output.splitlines() if line.startswith("{")]
    (invite,), (too_large,), (complaint, refusal) = (
        [line for line in lines if line["request_id"] == wanted] for wanted in (made_up, passed_on, forged)
    )
    assert made_up.isalnum()
    assert (invite["method"], invite["route"], invite["status"]) == ("GET", "/api/v1/invites/{code}", 200)
    assert (passed_on, too_large["status"]) == ("from-the-proxy", 413)
    assert (complaint["logger"], refusal["route"]) == ("django.security.csrf", "/admin/login/")
    assert [each for each in (player.token, PASSWORD, code, secret, "hush-hush") if each in server.output] == []


def test_check_deploy_is_clean_behind_a_tls_proxy_and_not_on_plain_http(empty_site):
    check = ("check", "--deploy", "--fail-level", "DEBUG")

    proxied = empty_site.run(*check, MORIGARD_PUBLIC_URL="https://game.example.com", MORIGARD_PROXY_COUNT="1")

    assert (proxied.returncode, proxied.stderr) == (0, "")
    assert "security.W004" in empty_site.run(*check).stderr


def test_jobs_check_the_certificate_of_a_redis_behind_tls(empty_site):
    code = "from morigard_site.celery import app; print(app.connection_for_read().ssl)"

    assert "CERT_REQUIRED" in empty_site.run("shell", "--command", code, REDIS_URL="rediss://127.0.0.1:1/0").stdout


def test_half_of_a_providers_settings_is_warned_of(site):
    site.env["MORIGARD_STRIPE_SECRET_KEY"] = "sk_test_alone"

    output = site.serve().output

    assert ("MORIGARD_STRIPE_WEBHOOK_SECRET is not set" in output, "YOOKASSA" in output) == (True, False)


def test_a_librarys_warning_is_a_line_of_json_too(site, redis):
    site.env["REDIS_URL"] = redis.url
    site.env["PYTHONPATH"] += f"{os.pathsep}{site.folder}"
    hook = "import os, warnings; os.register_at_fork(after_in_child=lambda: warnings.warn('a complaint'))"
    (site.folder / "sitecustomize.py").write_text(hook)

    line = site.work().wait_for_output(r".*a complaint.*\n")[0]

    assert json.loads(line)["logger"] == "py.warnings"
