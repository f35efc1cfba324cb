from datetime import timedelta

import pytest
from django import test
from django.utils import timezone

from collection.wallet.models import Entry
from matches.models import Match, NamedLock
from morigard_site.integrations.models import Webhook
from morigard_site.runtime.site_metrics import RowCounter
from tests.support.database import without_database
from tests.support.factories import BoosterFactory, InviteFactory, MatchFactory, PlayerFactory, QueuedMatchFactory
from tests.support.metrics import BEARER, TOKEN, Scrape


@pytest.fixture(autouse=True)
def _token(settings):
    settings.METRICS_TOKEN = TOKEN


def scrape():
    return Scrape(test.Client().get("/metrics", headers=BEARER).content)


def test_webhooks_are_counted_by_state(game):
    Webhook.objects.bulk_create([Webhook(), Webhook(), Webhook(failures=1)])
    Webhook.objects.create(disabled_at=timezone.now(), disabled_by_game=True)

    read = scrape()

    assert [read("webhooks", state=state) for state in ("working", "failing", "disabled", "abandoned")] == [2, 1, 0, 1]


def test_only_the_token_and_superusers_are_let_in(ivan):
    def status(authorization=None, **rights):
        browser = test.Client(headers={"Authorization": authorization} if authorization else {})
        if rights:
            browser.force_login(PlayerFactory(**rights))
        return browser.get("/metrics").status_code

    strangers = [None, f"Bearer {ivan.token}", f"Bearer {TOKEN}x", f"Basic {TOKEN}", "Bearer é"]
    assert {status(each) for each in strangers} | {status(is_staff=True)} == {401}
    assert status(f"bearer {TOKEN}") == status(is_staff=True, is_superuser=True) == 200


@pytest.mark.parametrize("authorization", ["", "Bearer", "Bearer "])
def test_with_no_token_set_an_empty_one_does_not_match(db, settings, authorization):
    settings.METRICS_TOKEN = ""

    assert test.Client().get("/metrics", headers={"Authorization": authorization}).status_code == 401


def test_purchases_and_matches_are_counted_once(ivan, maria):
    for key in ("first", "first", "second"):
        ivan.post("/boosters", idempotency_key=key)
    MatchFactory(host=ivan.player, guest=maria.player, resigned_by=ivan.player)
    MatchFactory(host=ivan.player, guest=maria.player)
    InviteFactory(host=ivan.player)
    QueuedMatchFactory(host=maria.player)

    read = scrape()

    assert read("booster_purchases_total") == read("ledger_entries_total", reason="welcome") == 2
    assert read("matches_started_total") == read("matches_started_total", against="player") == 2
    assert [read("matches", state=state) for state in ("playing", "invited", "queued")] == [1, 1, 1]


def test_late_and_failing_work_shows(ivan):
    now = timezone.now()
    late, failing, _in_time = InviteFactory.create_batch(3, host=ivan.player)
    Match.objects.filter(pk=late.pk).update(due_at=now - timedelta(minutes=10))
    Match.objects.filter(pk=failing.pk).update(attempts=3)
    NamedLock.objects.create(name="time", touched_at=now - timedelta(hours=1))

    read = scrape()

    assert (read("work_overdue", kind="match"), read("work_failing", kind="match")) == (1, 1)
    assert 600 <= read("work_delay_seconds") < 3600 <= read("sweep_age_seconds") < 7200
    assert {sample.labels["kind"] for sample in read.samples if sample.name == "morigard_work_overdue"} == {
        "balancereport",
        "ban",
        "dashboard",
        "farming_scan",
        "erasure",
        "match",
        "payment",
        "message",
        "resetrequest",
        "season",
        "study",
        "webhook",
        "ticket",
    }


def test_without_the_database_a_scrape_says_so(game):
    with without_database():
        read = scrape()

    assert [sample.value for sample in read.samples if sample.name == "morigard_database_up"] == [0]
    assert scrape()("database_up") == 1


def test_a_row_counter_stays_exact_as_rows_settle(rich, monkeypatch):
    monkeypatch.setattr(RowCounter, "UNSETTLED", 2)
    counter = RowCounter(Entry.objects.all(), "reason")

    for bought in range(1, 7):
        BoosterFactory(player=rich.player)
        assert counter.read() == {"welcome": 1, "booster": bought}
