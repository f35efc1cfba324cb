from matches.actions import blocks
from matches.models import Block, Match
from tests.support.database import at_once
from tests.support.factories import PASSWORD, MatchFactory
from tests.support.playing import pair, view


def block(client, name):
    return client.post("/blocks", {"username": name})


def challenge(client, name):
    return client.post("/challenges", {"username": name})


def finished(ivan, maria):
    return MatchFactory(host=ivan.player, guest=maria.player, resigned_by=ivan.player).pk


def test_a_player_is_blocked_listed_and_unblocked(ivan, maria, rich):
    assert [block(maria, name).status for name in ("иван", "Иван", rich.player.username)] == [204] * 3

    assert [each["player"]["username"] for each in maria.everything("/blocks")] == [rich.player.username, "Иван"]
    assert len(maria.everything(f"/blocks?player={ivan.player.pk}")) == 1
    assert ivan.everything("/blocks") == ivan.get("/me/export").ok["blocks"] == []
    assert [maria.delete(f"/blocks/{ivan.player.pk}").code for _ in range(2)] == [204, "not_found"]
    challenge(ivan, "maria")
    assert len(maria.everything("/challenges")) == 1


def test_what_cannot_be_blocked(ivan, maria, rich, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_BLOCKS", 1)

    codes = [block(maria, name).code for name in ("maria", "nobody", "Иван", "Иван", rich.player.username)]

    assert codes == ["invalid", "not_found", 204, 204, "block_limit"]
    assert Block.objects.count() == 1


def test_a_blocked_players_challenge_looks_to_them_like_any_other_and_is_never_shown(ivan, maria, rich):
    block(maria, "Иван")

    muted, usual = challenge(ivan, "maria").ok, challenge(ivan, rich.player.username).ok

    assert {key for key in usual if usual[key] != muted[key]} == {"id", "created_at", "challenge"}
    assert challenge(ivan, "maria").code == "already_challenged"
    assert maria.everything("/challenges") == maria.get("/me/export").ok["challenges"] == []
    assert maria.post(f"/challenges/{muted['id']}/accept").code == "not_found"


def test_a_blocked_players_rematch_looks_to_them_like_any_other_and_is_never_shown(ivan, maria):
    match = finished(ivan, maria)
    block(maria, "Иван")

    offer = ivan.post(f"/matches/{match}/rematch").ok

    assert (offer["status"], view(ivan, {"id": match})["rematch"]["id"]) == ("waiting", offer["id"])
    assert view(maria, {"id": match})["rematch"] is None
    assert maria.everything("/matches?rematch=offered") == []
    assert maria.post(f"/matches/{match}/rematch").code == "player_blocked"


def test_the_blocker_offers_nothing_either(ivan, maria):
    match = finished(ivan, maria)
    block(maria, "Иван")

    assert challenge(maria, "Иван").code == maria.post(f"/matches/{match}/rematch").code == "player_blocked"


def test_open_offers_between_the_two_end_and_nothing_else_does(ivan, maria, rich):
    running = MatchFactory(host=ivan.player, guest=maria.player)
    theirs, own = challenge(ivan, "maria").ok, challenge(maria, "Иван").ok
    rematches = [client.post(f"/matches/{finished(ivan, maria)}/rematch").ok for client in (ivan, maria)]
    others = [challenge(ivan, rich.player.username).ok, challenge(rich, "maria").ok]
    others += [ivan.post("/matches", {"opponent": "invite"}).ok, {"id": str(running.pk)}]

    maria.post("/blocks", {"username": "Иван"}, idempotency_key="k")

    def ids(matches):
        return {str(id) for id in matches.values_list("pk", flat=True)}

    assert ids(Match.objects.filter(status="cancelled")) == {each["id"] for each in (theirs, own, *rematches)}
    assert ids(Match.objects.filter(ended_at=None)) == {each["id"] for each in others}
    assert view(ivan, theirs)["challenge"]["declined"]
    assert maria.post("/blocks", {"username": "Иван"}, idempotency_key="k").status == 204


def test_a_block_withdraws_ones_own_offers_also_to_a_player_who_blocked_first(ivan, maria):
    match = finished(ivan, maria)
    block(maria, "Иван")
    offers = [challenge(ivan, "maria").ok, ivan.post(f"/matches/{match}/rematch").ok]

    block(ivan, "maria")

    assert [view(ivan, offer)["status"] for offer in offers] == ["cancelled"] * 2


def test_a_player_who_has_changed_their_name_is_blocked_by_id(ivan, maria):
    ivan.post("/me/username", {"username": "Кощей"})

    assert [block(maria, name).code for name in ("Иван", str(ivan.player.pk))] == ["not_found", 204]
    assert Block.objects.get().blocked == ivan.player


def test_the_queue_pairs_players_who_have_blocked_each_other(ivan, maria):
    block(maria, "Иван")
    block(ivan, "maria")

    assert pair(ivan, maria)["rated"]


def test_erasure_removes_the_blocks_of_a_player(ivan, maria):
    block(maria, "Иван")

    ivan.delete("/me", {"password": PASSWORD})

    assert maria.everything("/blocks") == []


def test_no_offer_slips_past_a_block_made_at_the_same_moment(committing, ivan, maria):
    for _ in range(3):
        match = finished(ivan, maria)

        codes = at_once(
            lambda: block(maria, "Иван").code,
            lambda: challenge(ivan, "maria").code,
            lambda match=match: ivan.post(f"/matches/{match}/rematch").code,
        )

        assert codes == [204, 201, 200]
        assert maria.everything("/challenges") == maria.everything("/matches?rematch=offered") == []
        maria.delete(f"/blocks/{ivan.player.pk}")
        for waiting in ivan.everything("/matches?status=waiting"):
            ivan.post(f"/matches/{waiting['id']}/cancel")
