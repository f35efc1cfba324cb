import re
import runpy

import pytest
from django import test
from django.core.exceptions import ImproperlyConfigured

from morigard_site import environment
from tests.support.sites import ROOT


@pytest.fixture
def read_settings(monkeypatch):
    def read(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(str(ROOT / "morigard_site" / "settings.py"), run_name="morigard_site.settings")

    return read


@pytest.fixture
def configure(read_settings, settings):
    def apply(**variables):
        for name, value in read_settings(**variables).items():
            if name.startswith(("CORS_", "SECURE_", "MIDDLEWARE", "ALLOWED_HOSTS", "PROXY_COUNT")):
                setattr(settings, name, value)
        return test.Client(headers={"Host": "localhost"})

    return apply


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "postgres://game:hunter2@localhost"),
        ("DATABASE_URL", "postgres://game:hunter2@localhost:port/game"),
        ("REDIS_URL", "redis://:hunter2@localhost/first"),
        ("REDIS_URL", "redis://:hunter2@localhost/0?socket_timeout=5"),
        ("REDIS_URL", "redis://:hunter2@localhost/0?ssl_cert_reqs=none"),
        ("MORIGARD_PUBLIC_URL", "https://example.com/game"),
        ("MORIGARD_PUBLIC_URL", "https://game..example.com"),
        ("MORIGARD_PUBLIC_URL", "https://game:hunter2@example.com"),
        ("MORIGARD_PUBLIC_URL", "https://example.com?x"),
        ("MORIGARD_ALLOWED_HOSTS", "https://example.com"),
        ("MORIGARD_ALLOWED_HOSTS", "example.com:8000"),
        ("MORIGARD_CORS_ORIGINS", "example.com"),
        ("MORIGARD_CORS_ORIGINS", "https://*.example.com"),
        ("MORIGARD_PROXY_COUNT", "-1"),
        ("MORIGARD_RATE_LIMITS", "maybe"),
        ("MORIGARD_METRICS_TOKEN", "hunter2"),
        ("MORIGARD_LOG_FORMAT", "xml"),
        ("MORIGARD_LOG_REQUESTS", "2"),
        ("MORIGARD_SMTP_URL", "game:hunter2@localhost"),
        ("MORIGARD_MAIL_FROM", "Morigard"),
        ("MORIGARD_STRIPE_API_URL", "localhost"),
    ],
)
def test_a_wrong_setting_is_named_and_not_repeated(read_settings, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} ") as refused:
        read_settings(**{name: value})

    assert "hunter2" not in str(refused.value)


def test_addresses_are_read_as_people_type_them(read_settings):
    read = read_settings(
        MORIGARD_PUBLIC_URL=" HTTPS://Моригард.example:443/ ",
        MORIGARD_ALLOWED_HOSTS="Old.example.com, .example.org,",
        MORIGARD_CORS_ORIGINS="https://App.example.com/, http://[::1]:5173",
    )

    host = "моригард.example".encode("idna").decode()
    assert read["PUBLIC_URL"] == f"https://{host}"
    assert read["ALLOWED_HOSTS"][:3] == [host, "old.example.com", ".example.org"]
    assert read["CORS_ALLOWED_ORIGINS"] == ["https://app.example.com", "http://[::1]:5173"]


def test_a_silent_database_is_given_up_on_unless_its_url_says_otherwise(read_settings):
    options = read_settings(DATABASE_URL="postgres://localhost/game?keepalives_idle=60")["DATABASES"]["default"][
        "OPTIONS"
    ]

    assert (options["tcp_user_timeout"], options["keepalives_idle"]) == (30_000, 60)


def test_a_misspelt_setting_is_noticed(read_settings):
    read_settings(MORIGARD_PROXY_CUONT="1", MORIGARD_DATABASE_URL="postgres:///game", MORIGARD_SERVICE_HOST="pod")

    assert dict(environment.misspellings()) == {
        "MORIGARD_PROXY_CUONT": "MORIGARD_PROXY_COUNT",
        "MORIGARD_DATABASE_URL": "DATABASE_URL",
    }


def test_the_docs_list_every_setting():
    documented = set(re.findall(r"^\| `([A-Z_]+)`", (ROOT / "docs" / "settings.md").read_text(), re.MULTILINE))

    assert documented == environment.known_names - {"MORIGARD_SERVED_URL"}


def test_only_the_hosts_named_are_served(game, configure):
    browser = configure(MORIGARD_PUBLIC_URL="http://game.example.com", MORIGARD_ALLOWED_HOSTS=".example.org")

    hosts = ["game.example.com", "www.example.org", "other.example.com"]
    assert [browser.get("/api/v1/cards", headers={"Host": host}).status_code for host in hosts] == [200, 200, 400]


def test_only_the_origins_named_may_call_the_api_and_none_the_admin(game, configure):
    browser = configure(MORIGARD_CORS_ORIGINS="https://app.example.com")
    ours = {"Origin": "https://app.example.com"}

    preflight = browser.options("/api/v1/boosters", headers=ours | {"Access-Control-Request-Method": "POST"})
    refusal = browser.post("/api/v1/boosters", headers=ours)

    assert preflight.status_code == 200
    assert {"authorization", "idempotency-key"} <= set(preflight["Access-Control-Allow-Headers"].split(", "))
    assert (refusal.status_code, refusal["Access-Control-Allow-Origin"]) == (401, ours["Origin"])
    assert "retry-after" in refusal["Access-Control-Expose-Headers"]
    assert refusal["Vary"].lower() == "accept-language, origin"
    assert "Access-Control-Allow-Credentials" not in refusal
    assert "Access-Control-Allow-Origin" not in browser.get("/admin/login/", headers=ours)
    assert "Access-Control-Allow-Origin" not in browser.get("/api/v1/cards", headers={"Origin": "https://example.net"})


@pytest.mark.parametrize(("origins", "allowed"), [("", None), ("*", "*")])
def test_no_origin_is_allowed_by_default_and_a_star_allows_all(game, configure, origins, allowed):
    answer = configure(MORIGARD_CORS_ORIGINS=origins).get("/api/v1/cards", headers={"Origin": "https://example.net"})

    assert answer.get("Access-Control-Allow-Origin") == allowed
