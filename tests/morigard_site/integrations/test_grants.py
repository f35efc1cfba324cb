from functools import partial
from uuid import uuid4

import pytest
from django.db import IntegrityError, transaction

from collection.accounts.models import Player
from morigard_site.backoffice.bans import ban_player
from morigard_site.backoffice.erasure import erase_player
from morigard_site.integrations import grants
from morigard_site.integrations.models import Grant
from tests.support.audit import faults
from tests.support.backoffice import Staff, page_of
from tests.support.client import Client
from tests.support.dashboard import count
from tests.support.database import at_once
from tests.support.integrations import grant, server


def test_a_reference_is_credited_once_whatever_the_key(ivan):
    first = grant(ivan, 500)
    ivan.post("/boosters")
    again = grant(ivan, 500, player=ivan.player.pk.hex)

    assert (first.ok, first.headers.get("Idempotent-Replayed")) == ({"balance": 800}, None)
    assert (again.ok, again.headers["Idempotent-Replayed"]) == ({"balance": 700}, "true")


def test_the_same_reference_with_other_contents_is_refused(ivan, maria):
    grant(ivan, 500)

    answers = [grant(ivan, 501), grant(ivan, -500), grant(maria, 500), grant(ivan, 500, reason="Another")]
    answers.append(grant(ivan, 500, player=str(uuid4())))

    assert {(answer.status, answer.code) for answer in answers} == {(422, "idempotency_key_reused")}
    assert (ivan.balance, maria.balance) == (800, 300)


def test_a_reason_that_is_null_or_empty_is_the_same_as_none(ivan):
    shop, body = server(), {"player": str(ivan.player.pk), "coins": 500, "reference": "receipt"}

    answers = [shop.post("/operator/grants", body | reason) for reason in ({"reason": None}, {"reason": ""}, {})]

    assert [answer.ok for answer in answers] == [{"balance": 800}] * 3


def test_parallel_requests_credit_a_reference_once(committing, ivan, maria):
    shop = server()

    answers = at_once(*(partial(grant, player, 500, shop=shop) for player in (ivan, maria, ivan, maria)))

    assert sorted(answer.status for answer in answers) == [200, 200, 422, 422]
    assert sorted([ivan.balance, maria.balance]) == [300, 800]


def test_a_reversal_makes_a_debt_and_both_read_as_payments_to_any_client(ivan):
    grant(ivan, 100)

    assert grant(ivan, -1000, "refund").ok == {"balance": -600}
    assert ivan.post("/boosters").code == "insufficient_coins"
    entries = [(each["amount"], each["reason"], each["payment"]) for each in ivan.everything("/wallet/entries")]
    assert entries[:2] == [(-1000, "payment_reversal", None), (100, "payment", None)]
    assert faults() == []


def test_after_erasure_a_reference_stays_used_and_only_a_reversal_is_new(ivan, maria):
    grant(ivan, 500)
    erase_player(ivan.player)

    assert grant(ivan, 500).ok == {"balance": 800}
    assert grant(maria, 500).code == "idempotency_key_reused"
    assert grant(ivan, 500, "new").code == "not_found"
    assert grant(ivan, -500, "refund").ok == {"balance": 300}
    with pytest.raises(IntegrityError), transaction.atomic():
        Grant.objects.all().delete()


def test_a_banned_player_gets_what_was_paid_for(ivan):
    ban_player(ivan.player, "Rude", staff=None, days=1)

    assert grant(ivan, 500).ok == {"balance": 800}


def test_a_refused_grant_leaves_its_reference_free(ivan, monkeypatch):
    monkeypatch.setattr(grants, "MAX_BALANCE", 1000)
    never_played = Client(Player.objects.create_user("clerk"))

    assert [grant(ivan, coins).code for coins in (0, 10**9 + 1, -(2**63), 1.5)] == ["invalid"] * 4
    assert [grant(ivan, coins).code for coins in (701, -1301)] == ["balance_limit"] * 2
    assert [grant(ivan, 5, player=player).code for player in ("Иван", str(uuid4()))] == ["not_found"] * 2
    assert grant(never_played, 5).code == "no_wallet"
    assert grant(ivan, 700).ok == {"balance": 1000}


def test_support_finds_a_grant_and_the_dashboard_tells_it_from_payments(ivan):
    owner, support, shop = Staff(), Staff("Support"), server()
    count()
    assert "through servers" not in owner.read("/admin/")
    grant(ivan, 512, "<b>GPA.33", shop=shop)
    grant(ivan, -64, "refund", shop=shop)
    shop.post("/operator/sessions", {"external_id": "user-1"})

    assert "&lt;b&gt;GPA.33" in support.read(page_of(ivan.player))
    found = support.read("/admin/integrations/grant/", q="<b>GPA.33")
    assert ("+512" in found, "-64" in found) == (True, False)
    count()
    tables = {name: table for _, _, tables in owner.get("/admin/").context["sections"] for name, table in tables}
    assert tables["coins-by-reason"].rows == [["Welcome coins", 600, 0], ["Grants by servers", 512, 64]]
    assert tables["active-by-day"].rows[0][1:] == [2, 2, 1]
