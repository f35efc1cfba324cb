import pytest

from matches.models import Match
from morigard_site.backoffice.bans import ban_player, process_due_bans
from tests.support.audit import faults
from tests.support.client import Client
from tests.support.clock import Clock
from tests.support.database import at_once, everything_stored
from tests.support.factories import PASSWORD, HandFactory, PlayerFactory
from tests.support.playing import view


def challenge(client, name="maria", **terms):
    return client.post("/challenges", {"username": name, **terms})


def test_a_challenge_is_seen_accepted_and_played_on_its_terms(ivan, maria):
    hand = HandFactory(player=maria.player)
    sent = challenge(ivan, "MARIA", mode="extended", format="duel", turn_seconds=600).ok
    path = f"/challenges/{sent['id']}"

    (seen,) = maria.everything("/challenges")
    assert sent["challenge"] == {"to": {"id": str(maria.player.pk), "username": "maria"}, "declined": False}
    assert (seen["id"], seen["host"]["username"], seen["turn_seconds"]) == (sent["id"], "Иван", 600)
    assert maria.get(path).ok == seen

    match = maria.post(f"{path}/accept", {"hand": str(hand.pk)}).ok
    assert (match["id"], match["status"], match["format"], match["rated"]) == (sent["id"], "playing", "duel", False)
    assert {card["code"] for card in match["seats"][1]["hand"]} == set(hand.cards)
    assert maria.post(f"{path}/accept").ok == match
    assert maria.delete(path).status == 204
    assert view(ivan, match)["status"] == "playing"
    assert (maria.get(path).body["match"], maria.everything("/challenges")) == (match["id"], [])
    assert faults() == []


def test_to_an_older_client_it_is_a_waiting_invite_or_nothing(ivan, maria):
    sent = challenge(ivan).ok

    assert (sent["opponent"], sent["status"], sent["invite_code"]) == ("invite", "waiting", None)
    assert maria.everything("/matches") == []


def test_nobody_else_can_see_take_or_decline_it(ivan, maria, rich):
    path = f"/challenges/{challenge(ivan).ok['id']}"
    before = everything_stored()

    for other in (ivan, rich):
        assert [other.get(path).code, other.post(f"{path}/accept").code, other.delete(path).code] == ["not_found"] * 3
        assert other.everything("/challenges") == []
    assert everything_stored() == before


@pytest.mark.parametrize("ending", ["declined", "withdrawn", "expired", "host banned", "banned", "erased"])
def test_one_that_has_ended_cannot_be_accepted(ivan, maria, monkeypatch, ending):
    clock = Clock(monkeypatch)
    sent = challenge(ivan, turn_seconds=30).ok
    path = f"/challenges/{sent['id']}"
    clock.run(0)
    if ending == "declined":
        maria.delete(path)
    elif ending == "withdrawn":
        ivan.post(f"/matches/{sent['id']}/cancel")
    elif ending == "expired":
        clock.run(295)
        assert maria.get(path).status == 200
        clock.run(10)
    elif ending == "erased":
        maria.delete("/me", {"password": PASSWORD})
    else:
        ban_player((ivan if ending == "host banned" else maria).player, "Rude", staff=None)
        process_due_bans()

    match = Match.objects.get()
    assert (match.status, bool(match.declined)) == ("cancelled", ending == "declined")
    if ending not in ("banned", "erased"):
        assert (maria.post(f"{path}/accept").code, maria.everything("/challenges")) == ("not_found", [])
    if ending != "host banned":
        assert view(ivan, sent)["challenge"]["declined"] == (ending == "declined")


def test_erasure_takes_the_name_out_of_the_challengers_stored_answer(ivan, maria):
    ivan.post("/challenges", {"username": "maria"}, idempotency_key="k")

    maria.delete("/me", {"password": PASSWORD})

    replayed = ivan.post("/challenges", {"username": "maria"}, idempotency_key="k").ok
    assert replayed["challenge"]["to"]["username"].startswith("erased-")


def test_who_cannot_challenge_or_be_challenged(ivan, maria):
    first = challenge(ivan).ok

    again = challenge(ivan)
    assert (again.code, again.body["match"]) == ("already_challenged", first["id"])
    assert challenge(ivan, "иван").code == "invalid"
    assert challenge(ivan, "nobody").code == "not_found"
    assert challenge(Client(PlayerFactory(guest=True))).code == "registration_required"
    assert challenge(maria, "Иван").status == 201


def test_one_player_cannot_be_pestered(ivan, maria, rich, settings):
    settings.RATE_LIMITS = True
    for name in ["maria", "MARIA", "Maria", "maria", "ｍaria"]:
        maria.delete(f"/challenges/{challenge(ivan, name).ok['id']}")

    assert challenge(ivan).body["rule"] == "challenges_to_one_player"
    assert challenge(ivan, rich.player.username).status == challenge(rich).status == 201


def test_the_list_has_pages(maria):
    sent = [challenge(Client(PlayerFactory())).ok["id"] for _ in range(3)]

    assert [each["id"] for each in maria.everything("/challenges?limit=2")] == sent[::-1]


def test_accepting_races_with_withdrawing_and_a_second_challenge_with_the_first(committing, ivan, maria):
    answers = at_once(lambda: challenge(ivan), lambda: challenge(ivan))
    assert {answer.code for answer in answers} == {201, "already_challenged"}
    id = Match.objects.get().pk

    accepted, withdrawn = at_once(
        lambda: maria.post(f"/challenges/{id}/accept"), lambda: ivan.post(f"/matches/{id}/cancel")
    )

    assert (accepted.code, withdrawn.ok["status"]) in [(200, "playing"), ("not_found", "cancelled")]
