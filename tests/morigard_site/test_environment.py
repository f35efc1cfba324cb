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
            if name.startswith(("CORS_", "SECURE_", "MIDDLEWARE", "ALLOWED_HOSTS", "PROXY_COUNT", "PUBLIC_URL")):
                setattr(settings, name, value)
        return test.Client(headers={"Host": "localhost"})

    return apply


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "postgres://game:hunter2@localhost"),
        ("DATABASE_URL", "postgres://game:hunter2@localhost:port/game"),
        ("DATABASE_URL", "postgres://game:hunter2@localhost/game?prepare_threshold=never"),
        ("DATABASE_URL", "postgres://game:hunter2@localhost/game?isolation_level=4"),
        ("DATABASE_URL", "postgres://game:hunter2@localhost/game?autocommit=False"),
        ("DATABASE_URL", "postgres://game:hunter2@localhost/game?cursor_factory=x"),
        ("MORIGARD_DATABASE_POOLER", "statement"),
        ("MORIGARD_PAYMENT_RETURN_URLS", "app.example.com/paid"),
        ("MORIGARD_PAYMENT_RETURN_URLS", "https://*.example.com/paid"),
        ("MORIGARD_PAYMENT_RETURN_URLS", "javascript:alert(1)"),
        ("REDIS_URL", "rediss://:hunter2@localhost/0?ssl_cert_reqs=yes"),
        ("REDIS_URL", "rediss://:hunter2@localhost/0?ssl_check_hostname=maybe"),
        ("REDIS_URL", "rediss://:hunter2@localhost/0?ssl_ca_certs=missing.pem"),
        ("REDIS_URL", "rediss://:hunter2@localhost/0?ssl_certfile=README.md"),
        ("REDIS_URL", "rediss://:hunter2@localhost/0?ssl_keyfile=README.md"),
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
        ("MORIGARD_TIME_ZONE", "Moscow"),
        ("MORIGARD_TIME_ZONE", "Europe"),
        ("MORIGARD_TIME_ZONE", "/UTC+3"),
        ("MORIGARD_RATE_LIMITS", "maybe"),
        ("MORIGARD_METRICS_TOKEN", "hunter2"),
        ("MORIGARD_TELEGRAM_BOT_TOKEN", "hunter2"),
        ("MORIGARD_LOG_FORMAT", "xml"),
        ("MORIGARD_LOG_REQUESTS", "2"),
        ("MORIGARD_SMTP_URL", "game:hunter2@localhost"),
        ("MORIGARD_MAIL_FROM", "Morigard"),
        ("MORIGARD_STRIPE_API_URL", "localhost"),
        ("MORIGARD_YOOKASSA_VAT_CODE", "22"),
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


@pytest.mark.parametrize(
    ("query", "pooler", "threshold"),
    [("", "", 1), ("", "session", 1), ("", "transaction", None), ("prepare_threshold=None", "", None)],
)
def test_statements_are_prepared_unless_the_settings_forbid_it(read_settings, query, pooler, threshold):
    read = read_settings(DATABASE_URL=f"postgres://localhost/game?{query}", MORIGARD_DATABASE_POOLER=pooler)

    assert read["DATABASES"]["default"]["OPTIONS"]["prepare_threshold"] == threshold


@pytest.mark.parametrize("url", ["", "postgres:///game?prepare_threshold=5", "postgres:///game?assume_role=owner"])
def test_what_a_pooler_in_transaction_mode_cannot_do_is_refused(read_settings, url):
    with pytest.raises(ImproperlyConfigured, match="pooler"):
        read_settings(DATABASE_URL=url, MORIGARD_DATABASE_POOLER="transaction")


@pytest.mark.parametrize(
    ("variables", "origin"),
    [
        ({"MORIGARD_PUBLIC_URL": "https://game.example:8443"}, "https://game.example:8443"),
        ({"MORIGARD_SERVED_URL": "http://0.0.0.0:8000"}, "http://game.example"),
        ({"MORIGARD_ALLOWED_HOSTS": "game.example"}, "http://game.example"),
    ],
    ids=["behind a proxy", "on every interface", "under another server"],
)
def test_the_next_page_is_at_the_public_url_or_else_where_the_request_came(ivan, configure, variables, origin):
    ivan.post("/boosters")
    headers = {"Host": "game.example", "Authorization": f"Bearer {ivan.token}"}

    page = configure(**variables).get("/api/v1/wallet/entries?limit=1", headers=headers).json()

    assert re.fullmatch(rf"{origin}/api/v1/wallet/entries\?cursor=\d+&limit=1", page["next"])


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
