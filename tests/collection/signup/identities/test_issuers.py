"""Talking to an issuer: the code flow, the cache of keys, and an issuer that fails."""

import threading
import time
from urllib.parse import parse_qsl, urlsplit

import pytest
import requests
from joserfc.jwk import ECKey

from collection.core.pools import CALLS_PER_ISSUER
from collection.signup.identities.oidc import calls, code_flow, issuers
from tests.support.client import Client
from tests.support.sign_in import Issuer, mock_issuer, provider
from tests.support.sites import wait_for


def sign_in(proof):
    return Client().post("/auth/oidc", proof).code


def query_of(url):
    return dict(parse_qsl(urlsplit(url).query))


def begin(name="club"):
    return Client().post("/auth/oidc/authorize", {"provider": name}).ok


def exchange(begun, code, name="club"):
    body = {"provider": name, "code": code, "nonce": begun["nonce"], "code_verifier": begun["code_verifier"]}
    return Client().post("/auth/oidc/exchange", body)


@pytest.fixture
def later(monkeypatch):
    """Moves on the clock that the cache goes by."""
    real = time.monotonic
    return lambda seconds: monkeypatch.setattr(time, "monotonic", lambda: real() + seconds)


def test_the_code_flow_with_oidc_provider_mock(game, settings):
    def authorize(begun):
        location = requests.post(begun["url"], {"sub": "alice"}, allow_redirects=False).headers["Location"]
        assert location.startswith(f"{settings.PUBLIC_URL}/sign-in/mock?")
        assert query_of(location)["state"] == begun["state"]
        return query_of(location)["code"]

    with mock_issuer() as url:
        settings.OIDC_PROVIDERS = [provider("mock", url)]
        begun = begin("mock")
        code = authorize(begun)
        proof = {"provider": "mock", "nonce": begun["nonce"], **exchange(begun, code, "mock").ok}

        assert [sign_in(proof), sign_in(proof)] == [200, "bad_credentials"]
        assert exchange(begun, code, "mock").code == "bad_credentials"
        # A code that leaked from somebody else's sign-in.
        assert exchange(begin("mock"), authorize(begin("mock")), "mock").code == "bad_credentials"


@pytest.mark.parametrize(
    ("secret", "methods", "in_form", "in_header"),
    [
        ("a b", None, {}, "Basic Z2FtZTphJTIwYg=="),
        ("a b", ["client_secret_post"], {"client_id": "game", "client_secret": "a b"}, None),
        ("", None, {"client_id": "game"}, None),
    ],
)
def test_the_client_is_named_to_the_issuer_as_that_asks(issuer, settings, secret, methods, in_form, in_header):
    settings.OIDC_PROVIDERS = [provider("club", issuer.url, client_secret=secret)]
    issuer.configuration["token_endpoint_auth_methods_supported"] = methods
    begun = begin()
    issuer.token_answer = {"id_token": issuer.proof(nonce=begun["nonce"])["id_token"]}

    assert exchange(begun, "a code").ok == issuer.token_answer

    form = dict(parse_qsl(issuer.requests[-1].form))
    assert {name: value for name, value in form.items() if name.startswith("client")} == in_form
    assert issuer.requests[-1].headers.get("Authorization") == in_header


def test_the_challenge_is_that_of_rfc_7636s_example(issuer, monkeypatch):
    monkeypatch.setattr(code_flow.secrets, "token_urlsafe", lambda size: "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk")

    assert query_of(begin()["url"])["code_challenge"] == "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM"


def test_apple_is_asked_for_the_id_token_in_the_fragment_and_for_no_scope(issuer, monkeypatch):
    monkeypatch.setattr(code_flow, "APPLE", issuer.url)

    query = query_of(begin()["url"])

    assert (query["response_type"], query["response_mode"], query.get("scope")) == ("code id_token", "fragment", None)


def test_only_google_is_asked_to_let_the_player_choose_an_account(issuer, monkeypatch):
    assert "prompt" not in query_of(begin()["url"])

    monkeypatch.setattr(code_flow, "GOOGLE", issuer.url)

    assert query_of(begin()["url"])["prompt"] == "select_account"


def test_a_wrong_client_secret_is_the_operators_fault_and_is_logged(issuer, caplog):
    issuer.token_answer = {"error": "invalid_client"}

    assert exchange(begin(), "a code").code == "unavailable"
    assert "invalid_client" in caplog.text


def test_keys_are_cached_and_follow_rotation(issuer):
    assert [sign_in(issuer.proof()) for _ in range(3)] == [200] * 3
    assert issuer.key_fetches == 1
    retired = issuer.key

    issuer.rotate()

    assert [sign_in(issuer.proof()), sign_in(issuer.proof())] == [200, 200]
    assert issuer.key_fetches == 2
    assert sign_in(issuer.proof(key=retired)) == "bad_credentials"


def test_a_withdrawn_key_is_refused_after_an_hour(issuer, later):
    withdrawn = issuer.key
    assert sign_in(issuer.proof()) == 200

    issuer.rotate()
    later(3601)

    assert sign_in(issuer.proof(key=withdrawn)) == "bad_credentials"


def test_unknown_keys_make_few_requests_and_do_not_stop_a_rotation(issuer, later, monkeypatch):
    monkeypatch.setattr(issuers, "REFETCH_PERIOD_SECONDS", 600)  # so that a slow machine stays inside it
    codes = {sign_in(issuer.proof(key=ECKey.generate_key(auto_kid=True))) for _ in range(10)}
    assert (codes, issuer.key_fetches) == ({"bad_credentials"}, 1 + issuers.REFETCHES)

    issuer.rotate()
    later(601)

    assert sign_in(issuer.proof()) == 200


def test_cached_keys_outlast_a_days_outage(issuer, later):
    assert sign_in(issuer.proof()) == 200
    issuer.misbehave = lambda request: request.reply(b"", 503)

    later(23 * 3600)
    assert sign_in(issuer.proof()) == 200
    later(25 * 3600)
    assert sign_in(issuer.proof()) == "unavailable"


def drip(request, issuer):
    request.reply(b"")
    while not issuer.closing.wait(0.02):
        request.wfile.write(b" ")


FAULTS = {
    "silence": lambda request, issuer: issuer.closing.wait(),
    "a byte at a time": drip,
    "an error": lambda request, issuer: request.reply({}, 500),
    "a redirect": lambda request, issuer: request.reply({}, 302, Location=f"{issuer.url}/moved"),
    "no JSON": lambda request, issuer: request.reply(b"<html>"),
    "a list": lambda request, issuer: request.reply([]),
    "too much": lambda request, issuer: (issuer.configuration.update(padding="x" * 300_000), issuer.behave(request)),
    "another name": lambda request, issuer: (issuer.configuration.update(issuer="other"), issuer.behave(request)),
    "no keys": lambda request, issuer: request.reply({"issuer": issuer.url}),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_an_issuer_that_fails_is_unavailable_and_the_proof_is_good_once_it_is_back(issuer, later, monkeypatch, fault):
    issuer.misbehave, proof = lambda request: FAULTS[fault](request, issuer), issuer.proof()
    with monkeypatch.context() as patch:
        patch.setattr(issuers, "RETRY_SECONDS", 600)
        if fault in ("silence", "a byte at a time"):
            patch.setattr(calls, "TIMEOUT_SECONDS", 0.2)

        assert [sign_in(proof), sign_in(proof)] == ["unavailable"] * 2
        assert len(wait_for(lambda: issuer.requests)) == 1

    issuer.misbehave, issuer.configuration = None, {}
    later(issuers.RETRY_SECONDS + 1)
    assert sign_in(proof) == 200


def test_an_issuer_that_hangs_holds_only_its_share_of_threads(issuer, settings, monkeypatch):
    monkeypatch.setattr(calls, "TIMEOUT_SECONDS", 60)
    monkeypatch.setattr(calls, "MAX_WAIT_SECONDS", 0.05)
    begun, released = begin(), threading.Event()
    issuer.requests.clear()
    issuer.misbehave = lambda request: (released.wait(), request.reply({}))
    caller = issuers.issuer_at(issuer.url).caller
    stuck = [threading.Thread(target=caller.call, args=["GET", issuer.url]) for _ in range(CALLS_PER_ISSUER)]
    for thread in stuck:
        thread.start()
    try:
        wait_for(lambda: len(issuer.requests) == CALLS_PER_ISSUER)

        assert exchange(begun, "a code").code == "unavailable"
        assert len(issuer.requests) == CALLS_PER_ISSUER
        assert sign_in(issuer.proof()) == 200  # its keys are cached
        with Issuer("other") as other:
            settings.OIDC_PROVIDERS = [provider("other", other.url)]
            assert sign_in(other.proof()) == 200
    finally:
        released.set()
        for thread in stuck:
            thread.join()
