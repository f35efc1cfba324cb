"""schemathesis against a real site, over the whole OpenAPI document."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.contract import operations
from tests.support.playing import play_out, start_match, view
from tests.support.providers.stripe import Stripe
from tests.support.providers.yookassa import YooKassa
from tests.support.sign_in import Issuer, environment_for
from tests.support.sites import ROOT

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
]
# Each gets a player of its own, or the rest would be tried with a dead token.
ENDS_TOKENS = ["log_out", "erase_me", "change_password", "revoke_token"]
NEED_A_PROOF = ["auth/telegram", "auth/oidc", "auth/oidc/exchange", "me/confirm", "me/identities"]
HOOKS = ROOT / "tests" / "support" / "fuzzing.py"


@pytest.fixture
def server(site):
    with Stripe() as stripe, YooKassa() as yookassa, Issuer("google") as issuer:
        site.env |= {f"MORIGARD_{name}": value for name, value in (stripe.settings | yookassa.settings).items()}
        issuer.token_answer = {"error": "invalid_grant"}  # as for any code that it did not issue
        site.env |= environment_for(issuer.name, issuer.url)
        yield site.serve()


def real_values(player, friend):
    """By route and parameter, so that requests get past `not_found`."""
    finished = play_out([player, friend], start_match(player, friend))
    running = [view(player, start_match(player, friend)) for _ in range(4)]
    dealt = [card["code"] for match in running for card in match["seats"][0]["hand"]]
    cards = [card["code"] for card in player.open_booster()["cards"]]
    hands = [player.post("/hands", {"name": "Fuzzed", "cards": cards}).ok["id"] for _ in range(20)]
    invites = [friend.post("/matches", {"opponent": "invite"}).ok["invite_code"] for _ in range(10)]
    matches = [finished["id"], *(match["id"] for match in running)]
    return {
        "hands/[{]": {"path.id": hands},
        "boosters/": {"path.id": [player.post("/boosters").ok["id"]]},
        "payments/": {"path.id": [player.post("/payments", {"pack": "usd-200"}).ok["id"]]},
        "invites/": {"path.code": invites},
        "matches/join": {"body.invite_code": invites},
        "matches/.*/moves": {"path.id": matches, "body.card": dealt, "body.ply": [0]},
        "matches/[{]id[}](?!/moves)": {"path.id": matches},
        "operator/grants": {"body.player": [friend.get("/me").ok["id"]]},
        "replays/": {"path.code": [player.post(f"/matches/{finished['id']}/share").ok["code"]]},
    }


def configuration(server, key):
    def signed(player):
        return f'headers = {{ Authorization = "Bearer {player.token}" }}'

    player, dictionaries = server.register("fuzzed"), []
    lines = [signed(player), "max-stream-events = 1", "max-redirects = 0", f"hooks = {json.dumps(str(HOOKS))}"]
    for name in ENDS_TOKENS:
        lines += ["[[operations]]", f'include-operation-id = "{name}"', signed(server.register(name))]
    lines += ["[[operations]]", 'include-path-regex = "^/api/v1/operator/"', signed(server.client(key))]
    for route, parameters in real_values(player, server.register("friend")).items():
        lines += ["[[operations]]", f'include-path-regex = "^/api/v1/{route}"']
        for parameter, values in parameters.items():
            name = f"real{len(dictionaries)}"
            dictionaries += [f"[dictionaries.{name}]\nvalues = {json.dumps(values)}"]
            lines += [f'parameters."{parameter}" = {{ dictionary = "{name}", probability = 0.8 }}']
    return "\n".join(lines + dictionaries)


def test_no_request_gets_a_server_error_or_an_undocumented_answer(site, server):
    key = site.succeed("server-key", "create", "fuzzer").splitlines()[-1]
    (site.folder / "schemathesis.toml").write_text(configuration(server, key))
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/schema", "--no-color"]
    command += ["--checks", ",".join(CHECKS), "--phases", "examples,coverage,fuzzing", "--seed", "1"]
    command += ["--max-examples", "15", "--generation-database", "none", "--suppress-health-check", "all"]
    command += ["--request-timeout", "60", "--no-shrink"]
    before = len(server.output)

    done = subprocess.run(command, cwd=site.folder, capture_output=True, text=True, timeout=900)

    assert done.returncode == 0, done.stdout + done.stderr
    requests = [json.loads(line) for line in server.output[before:].splitlines() if '"route"' in line]
    tried = {(each["method"], each["route"]) for each in requests}
    served = {(each["method"], each["route"]) for each in requests if each["status"] < 300}
    documented = {(method, path) for method, path, _ in operations()}
    assert documented <= tried
    # A few want a signature or a secret code. If many more were never served, the fuzzer was stopped at the door.
    documented -= {("POST", f"/api/v1/{route}") for route in NEED_A_PROOF}
    assert len(documented - served) < len(documented) / 4
    site.succeed("audit")
