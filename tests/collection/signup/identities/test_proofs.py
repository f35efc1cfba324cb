"""Every kind of wrong proof is refused, and leaves nothing behind."""

import base64
import json
import time

import pytest
from joserfc.jwk import ECKey, OctKey

from collection.accounts.models import Player
from collection.signup.identities.oidc import id_tokens
from tests.support.client import Client
from tests.support.database import everything_stored
from tests.support.sign_in import BOT_TOKEN, init_data, provider, sign_fields


def outcomes(path, bodies):
    before = everything_stored()
    codes = {name: Client().post(path, body).code for name, body in bodies.items()}
    assert everything_stored() == before
    return codes


def encoded(value):
    return base64.urlsafe_b64encode(json.dumps(value).encode()).decode().rstrip("=")


def with_part(proof, **parts):
    pieces = dict(zip(["header", "claims", "signature"], proof["id_token"].split("."), strict=True))
    return proof | {"id_token": ".".join((pieces | parts).values())}


def test_wrong_init_data_are_refused(telegram):
    good, now, user = init_data(), int(time.time()), '{"id":42}'
    wrong = {
        "another bot's": init_data(token="654321:another-bot"),
        "another user put in": good.replace("42", "43", 1),
        "a field added": f"{good}&start_param=x",
        "a field taken out": good.replace("&signature=c2ln", ""),
        "no hash": good.partition("&hash")[0],
        "an empty hash": good.partition("&hash")[0] + "&hash=",
        "a hash that is not ASCII": good.partition("&hash")[0] + "&hash=%D0%AF",
        "a second user first": f"user=%7B%22id%22%3A7%7D&{good}",
        "a second user last": f"{good}&user=%7B%22id%22%3A7%7D",
        "two fields in one": sign_fields({"auth_date": now, "chat_type": "a\nquery_id=b", "user": user}),
        "old": init_data(age=3601),
        "from the future": init_data(age=-120),
        "no date": sign_fields({"user": user}),
        "a date past counting": sign_fields({"user": user, "auth_date": "9" * 400}),
        "no user": sign_fields({"auth_date": now}),
        "a user that is no object": sign_fields({"user": "[42]", "auth_date": now}),
        "an id that is no number": sign_fields({"user": '{"id":true}', "auth_date": now}),
        "too many fields": sign_fields({"user": user, "auth_date": now} | dict.fromkeys(map(str, range(60)), "")),
        "not UTF-8": f"{good}&a=%FF",
        "no query": "hello",
    }

    codes = outcomes("/auth/telegram", {name: {"init_data": data} for name, data in wrong.items()})

    assert codes == dict.fromkeys(wrong, "bad_credentials")
    assert Client().post("/auth/telegram", {"init_data": init_data(age=3500)}).status == 200


def test_wrong_id_tokens_are_refused(issuer):
    now, stranger, proof = int(time.time()), ECKey.generate_key(auto_kid=True), issuer.proof
    public_key_as_secret = OctKey.import_key(json.dumps(issuer.key.as_dict(private=False)), {"kid": issuer.key.kid})
    wrong = {
        "another key under the issuer's id": proof(key=stranger, header={"kid": issuer.key.kid}),
        "an unknown key": proof(key=stranger),
        "a key that the token brings": proof(key=stranger, header={"kid": None, "jwk": stranger.as_dict()}),
        "changed claims": with_part(proof(), claims=proof("1002")["id_token"].split(".")[1]),
        "no signature": with_part(proof(), signature=""),
        "the algorithm none": with_part(proof(), header=encoded({"alg": "none"}), signature=""),
        "HMAC under the public key": proof(key=public_key_as_secret, header={"alg": "HS256"}),
        "an algorithm of another kind of key": with_part(proof(), header=encoded({"alg": "RS256"})),
        "a header that is no object": with_part(proof(), header=encoded(["alg"])),
        "a key id that is no string": with_part(proof(), header=encoded({"alg": "ES256", "kid": [1]})),
        "no token at all": proof() | {"id_token": "a.b"},
        "another issuer": proof(iss="https://id.example.com"),
        "another audience": proof(aud="other"),
        "another audience, asked for by us": proof(aud="other", azp="game"),
        "a second audience": proof(aud=["game", "other"]),
        "asked for by another client": proof(azp="other"),
        "expired": proof(exp=now - 120),
        "old": proof(iat=now - 660),
        "from the future": proof(iat=now + 300),
        "not valid yet": proof(nbf=now + 300),
        "a nonce of the client's own": proof(nonce="mine") | {"nonce": "mine"},
        "another request's nonce": proof() | {"nonce": proof()["nonce"]},
        "a nonce among others": (good := proof()) | {"id_token": proof(nonce=[good["nonce"]])["id_token"]},
        "a long subject": proof("1" * 256),
        "a subject with a NUL": proof("1\0"),
        "a subject that is no string": proof(1001),
        **{f"no {claim}": proof(**{claim: None}) for claim in ("iss", "aud", "sub", "iat", "exp", "nonce")},
    }

    assert outcomes("/auth/oidc", wrong) == dict.fromkeys(wrong, "bad_credentials")


def test_the_variations_that_issuers_use_are_accepted(issuer, monkeypatch):
    monkeypatch.setitem(id_tokens._OTHER_SPELLINGS, issuer.url, ["127.0.0.1"])
    proofs = [
        issuer.proof(aud=["game"]),
        issuer.proof(aud="android"),
        issuer.proof(azp="android"),
        issuer.proof(aud=["game", "project"], azp="game"),
        issuer.proof(header={"kid": None}),
        issuer.proof(header={"x5c": ["A" * 2000]}),
        issuer.proof(iat=int(time.time()) + 30),
        issuer.proof(iss="127.0.0.1"),
    ]

    assert [Client().post("/auth/oidc", proof).code for proof in proofs] == [200] * len(proofs)
    assert Player.objects.count() == 1


def test_a_deeply_nested_header_is_refused(issuer):
    header = base64.urlsafe_b64encode(b"[" * 9000).decode()

    assert Client().post("/auth/oidc", issuer.proof() | {"id_token": f"{header}.e30.c2ln"}).code == "bad_credentials"


def test_a_nonce_is_good_for_one_provider_and_for_ten_minutes(issuer, settings, monkeypatch):
    settings.OIDC_PROVIDERS = [*settings.OIDC_PROVIDERS, provider("other", f"{issuer.url}/other")]
    others = Client().post("/auth/oidc/nonce", {"provider": "other"}).ok["nonce"]
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda now=time.time(): now - 601)  # noqa: B008
        old = issuer.proof()["nonce"]

    proofs = {nonce: issuer.proof(nonce=nonce) | {"nonce": nonce} for nonce in (others, old)}

    assert set(outcomes("/auth/oidc", proofs).values()) == {"bad_credentials"}
    assert issuer.requests == []


def test_a_proof_past_the_limit_is_refused_unread(issuer, telegram):
    long = sign_fields({"user": '{"id":42}', "auth_date": int(time.time()), "padding": "x" * 16_384})

    assert "init_data" in Client().post("/auth/telegram", {"init_data": long}).body["errors"]
    assert "id_token" in Client().post("/auth/oidc", issuer.proof(padding="x" * 16_384)).body["errors"]
    assert issuer.requests == []


@pytest.mark.parametrize("route", ["telegram", "oidc", "oidc/nonce", "oidc/authorize", "oidc/exchange"])
def test_what_is_not_set_up_is_not_offered(stranger, route):
    assert stranger.post(f"/auth/{route}", {"init_data": init_data(token="")}).code == "not_found"
    assert stranger.get("/auth/providers").ok == {"results": []}


def test_telegram_data_signed_with_no_token_link_nothing_while_telegram_is_off(ivan):
    body = {"provider": "telegram", "init_data": init_data(token=""), "password": "x"}

    assert "provider" in ivan.post("/me/identities", body).body["errors"]


@pytest.mark.parametrize("token", ["", BOT_TOKEN])
def test_only_the_games_page_admits_telegrams_frame_and_only_with_telegram(issuer, settings, client, token):
    settings.TELEGRAM_BOT_TOKEN = token

    pages = {path: client.get(path) for path in ("/", "/sign-in/club", "/admin/login/", "/api/docs")}

    closed = [path for path, page in pages.items() if "frame-ancestors 'none'" in page["Content-Security-Policy"]]
    assert closed == [path for path, page in pages.items() if page.get("X-Frame-Options") == "DENY"]
    assert closed == list(pages)[bool(token) :]
    assert ("frame-ancestors https://web.telegram.org" in pages["/"]["Content-Security-Policy"]) == bool(token)
    assert (pages["/sign-in/club"].status_code, client.get("/sign-in/other").status_code) == (200, 404)
