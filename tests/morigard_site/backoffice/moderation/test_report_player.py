import json
from uuid import uuid4

from morigard_site.backoffice.erasure import erase_player
from morigard_site.backoffice.moderation.models import Case, Report
from tests.support.client import Client
from tests.support.database import at_once, everything_stored
from tests.support.factories import PASSWORD, MatchFactory, PlayerFactory
from tests.support.moderation import case_page, decide, open_case, report


def test_a_report_opens_a_case_which_later_reports_join(ivan, maria, rich):
    match = MatchFactory(host=ivan.player, guest=maria.player)

    made = report(ivan, maria.player, "stalling", text=" Slow\u202e \n and  rude ", match=str(match.pk))
    report(rich, maria.player, "name")

    assert (made.status, made.body["text"], made.body["match"]) == (201, "Slow\nand rude", str(match.pk))
    assert list(Case.objects.get().reports.order_by("pk").values_list("reporter", "reason")) == [
        (ivan.player.pk, "stalling"),
        (rich.player.pk, "name"),
    ]


def test_the_same_report_is_stored_once_with_a_key_or_without(ivan, maria):
    body = {"player": str(maria.player.pk), "reason": "name"}

    answers = [ivan.post("/reports", body, idempotency_key="k") for _ in range(2)] + [ivan.post("/reports", body)]

    assert [answer.status for answer in answers] == [201, 201, 200]
    assert {answer.body["id"] for answer in answers} == {str(Report.objects.get().uuid)}


def test_bad_reports_are_refused_by_field_and_store_nothing(ivan, maria, rich):
    not_hers, not_his = (MatchFactory(host=each.player, guest=rich.player) for each in (ivan, maria))
    before = everything_stored()

    refused = [
        ("player", report(ivan, ivan.player)),
        ("reason", report(ivan, maria.player, "ugly")),
        ("text", report(ivan, maria.player, "other", text="\u200b")),
        ("text", report(ivan, maria.player, text="я" * 501)),
        *(("match", report(ivan, maria.player, match=str(pk))) for pk in (not_hers.pk, not_his.pk, uuid4())),
    ]

    assert [list(answer.body["errors"]) for _field, answer in refused] == [[field] for field, _answer in refused]
    assert everything_stored() == before


def test_an_unknown_or_erased_player_is_not_found(ivan, maria):
    erase_player(maria.player)

    assert report(ivan, maria.player).code == "not_found"
    assert ivan.post("/reports", {"player": str(uuid4()), "reason": "name"}).code == "not_found"


def test_one_player_has_five_reports_in_a_case_and_can_report_again_once_it_is_closed(ivan, maria, moderator):
    codes = [report(ivan, maria.player, text=str(number)).code for number in range(6)]
    decide(moderator, open_case(maria.player), "dismiss")

    assert codes == [201] * 5 + ["report_limit"]
    assert report(ivan, maria.player, text="0").code == 201


def test_reports_are_limited_by_player_and_by_address(game, settings):
    settings.RATE_LIMITS = True
    reported = PlayerFactory.create_batch(11)

    answers = [
        [report(guest, each) for each in reported] for guest in (Client(PlayerFactory(guest=True)) for _ in "abcd")
    ]

    assert [answer.code for answer in answers[0]] == [201] * 10 + ["rate_limited"]
    assert (answers[0][-1].body["rule"], answers[3][0].body["rule"]) == ("reports", "reports_by_address")


def test_reports_at_once_make_one_case_even_if_two_report_each_other(committing, ivan, maria, rich):
    pairs = [(ivan, maria), (maria, ivan), (rich, maria), (rich, maria)]

    answers = at_once(*(lambda a=a, b=b: report(a, b.player) for a, b in pairs))

    assert sorted(answer.status for answer in answers) == [200, 201, 201, 201]
    assert (Case.objects.count(), open_case(maria.player).reports.count()) == (2, 2)


def test_the_reported_player_exports_only_closed_cases_and_nothing_of_the_reporter(ivan, maria, moderator):
    made = report(ivan, maria.player, "name", text="It is I, the reporter").ok
    while_open = maria.get("/me/export").ok
    decide(moderator, open_case(maria.player), "dismiss", note="The reporter is wrong")
    export = maria.get("/me/export").ok

    assert (while_open["moderation_cases"], while_open["staff_actions"]) == ([], [])
    assert [(case["decision"], case["reasons"]) for case in export["moderation_cases"]] == [("dismissed", ["name"])]
    secrets = ["reporter", str(ivan.player.pk), made["id"], made["created_at"]]
    assert [secret for secret in secrets if secret in json.dumps(export)] == []
    assert ivan.get("/me/export").ok["reports"] == [made]


def test_erasing_the_reporter_leaves_only_the_reason(ivan, maria, moderator):
    match = MatchFactory(host=ivan.player, guest=maria.player)
    report(ivan, maria.player, "stalling", text="Signed, Ivan", match=str(match.pk))

    ivan.delete("/me", {"password": PASSWORD}).ok  # noqa: B018

    assert Report.objects.values_list("reporter", "reason", "text", "match").get() == (None, "stalling", "", None)
    assert "an erased account" in moderator.read(case_page(open_case(maria.player)))


def test_erasing_the_reported_player_takes_the_reports_and_the_notes(ivan, maria, moderator):
    report(ivan, maria.player, text="She is Maria Petrova")
    decide(moderator, open_case(maria.player), "dismiss", note="Petrova is fine")
    report(ivan, maria.player)

    maria.delete("/me", {"password": PASSWORD}).ok  # noqa: B018

    assert not Case.objects.exists()
    assert "Petrova" not in str(everything_stored())


def test_two_who_reported_each_other_can_be_erased_at_once(committing, ivan, maria):
    report(ivan, maria.player)
    report(maria, ivan.player)

    at_once(lambda: erase_player(ivan.player), lambda: erase_player(maria.player))

    assert not Report.objects.exists()
