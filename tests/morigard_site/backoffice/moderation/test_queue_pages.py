import pytest
from django.contrib.auth.models import Permission

from collection.accounts.bans import end_of_ban
from collection.accounts.models import Player
from collection.core.staff_log.models import StaffAction, Topic
from morigard_site.backoffice.bans import ban_player
from morigard_site.backoffice.moderation.models import Case
from tests.support.backoffice import Staff, filled_form, page_of, say_yes
from tests.support.database import at_once, everything_stored
from tests.support.factories import MatchFactory, PlayerFactory
from tests.support.moderation import QUEUE, beat, case_page, decide, open_case, report, scan


@pytest.fixture
def case(ivan, maria):
    report(ivan, maria.player, "name")
    return open_case(maria.player)


def test_the_queue_has_one_row_for_a_player_with_their_reports_and_flag(clock, case, ivan, maria, rich, moderator):
    report(rich, maria.player, "name")
    report(rich, maria.player, "farming")
    beat(maria.player, [ivan.player], 9)
    scan(clock)

    page = moderator.get(QUEUE)

    assert [row.reporter_count for row in page.context["cl"].result_list] == [2]
    assert "Looks like farming (suspect wins: 9); offensive name (2); arranged duels (1)" in page.text


def test_a_case_shows_the_reporters_text_as_text_and_links_to_the_match(ivan, maria, moderator):
    match = MatchFactory(host=ivan.player, guest=maria.player, plies=3)
    report(ivan, maria.player, "other", text="<script>alert(1)</script> {{ 7 }}", match=str(match.pk))
    match_page = f"{page_of(maria.player)}matches/{match.pk}/"

    page = moderator.read(case_page(open_case(maria.player)))

    assert "&lt;script&gt;alert(1)&lt;/script&gt; {{ 7 }}" in page
    assert [url for url in (match_page, page_of(ivan.player), page_of(maria.player)) if f'"{url}"' not in page] == []
    assert moderator.read(match_page).count("The hand is hidden.") == 2
    assert Staff("Curator").get(match_page).status_code == 403


def test_dismissing_closes_the_case_once_and_is_logged(case, maria, moderator):
    page = moderator.read(case_page(case))

    first = decide(moderator, case, "dismiss", page, note="An ordinary name")
    again = decide(moderator, case, "dismiss", page)
    late_ban = decide(moderator, case, "ban", page, reason="Rude")

    assert "There are no cases here." in first.text
    assert all("had been closed already" in answer.text for answer in (again, late_ban))
    assert not Player.objects.get(pk=maria.player.pk).banned_at
    entry = StaffAction.objects.get(topic=Topic.MODERATION)
    assert (entry.staff, entry.player) == (moderator.player, maria.player)
    assert [line.new for line in entry.lines()] == ["dismissed"]
    assert "An ordinary name" in moderator.read(case_page(case))
    assert "Dismissed" in moderator.read(QUEUE, status="closed")


def test_a_report_or_flag_that_came_after_the_page_was_opened_is_not_dismissed(clock, case, maria, rich, moderator):
    page = moderator.read(case_page(case))
    beat(maria.player, [rich.player], 9)
    scan(clock)
    report(rich, maria.player, "stalling")

    answer = decide(moderator, case, "dismiss", page)

    assert "still open" in answer.text
    assert answer.context["flag"].wins == 9
    assert [each.reason for each in answer.context["reports"]] == ["stalling"]
    assert [each.reason for each in case.reports.all()] == ["name"]


@pytest.mark.parametrize("days", [3, ""])
def test_a_ban_closes_the_case(case, maria, moderator, days):
    decide(moderator, case, "ban", reason="Rude", days=days)

    banned = Player.objects.get(pk=maria.player.pk)
    assert (banned.ban_reason, Case.objects.get().decision) == ("Rude", "banned")
    assert (end_of_ban(banned) is None) == (not days)
    assert set(StaffAction.objects.filter(player=banned).values_list("topic", flat=True)) == {"ban", "moderation"}


def test_a_colleagues_ban_is_not_replaced_unless_staff_change_it(case, maria, moderator):
    page = moderator.read(case_page(case))
    ban_player(maria.player, "First", staff=None, days=1)

    assert "the case is still open" in decide(moderator, case, "ban", page, reason="Second").text
    decide(moderator, case, "change_ban", reason="Second", days=9)
    assert (Player.objects.get(pk=maria.player.pk).ban_reason, open_case(maria.player)) == ("Second", None)


def test_a_rename_asks_first_and_answers_only_the_reports_of_the_name(clock, case, ivan, maria, moderator):
    report(ivan, maria.player, "stalling")
    beat(maria.player, [ivan.player], 9)
    scan(clock)

    question = decide(moderator, case, "rename", name="Marie")
    assert open_case(maria.player) == case
    rest = say_yes(question).context

    assert (rest["player"].username, [each.reason for each in rest["reports"]]) == ("Marie", ["stalling"])
    assert rest["flag"].wins == 9
    assert Case.objects.values_list("decision", "signs").get(pk=case.pk) == ("renamed", [])


def test_a_refused_decision_leaves_the_case_open(ivan, case, moderator):
    colleague = Staff("Support").player
    report(ivan, colleague)
    before = everything_stored()

    taken_name = decide(moderator, case, "rename", name="Иван")
    beyond_authority = moderator.post(case_page(open_case(colleague)), {"action": "ban", "ban-reason": "Rude"})

    assert taken_name.context["action_forms"]["rename"].errors["name"]
    assert "Only a superuser" in beyond_authority.text
    assert everything_stored() == before


def test_each_decision_needs_its_right(case):
    reader, closer = Staff("Curator"), Staff("Curator")
    assert {reader.get(url).status_code for url in (QUEUE, case_page(case))} == {403}
    reader.player.user_permissions.set(Permission.objects.filter(codename__in=["view_case", "ban_player"]))
    closer.player.user_permissions.set(Permission.objects.filter(codename__in=["view_case", "close_case"]))

    def refused(staff):
        actions = ["ban", "rename", "dismiss"]
        return [each for each in actions if staff.post(case_page(case), {"action": each}).status_code == 403]

    assert 'name="action"' not in reader.read(case_page(case))
    assert (refused(reader), refused(closer)) == (["ban", "rename", "dismiss"], ["ban", "rename"])


def test_staff_never_see_their_own_case_and_the_dashboard_counts_the_others(ivan, case):
    owner = Staff()
    report(ivan, owner.player)

    assert list(owner.get(QUEUE).context["cl"].result_list) == [case]
    assert owner.get(case_page(open_case(owner.player))).status_code == 404
    assert "Cases in the moderation queue: 1" in owner.read("/admin/")
    decide(owner, case, "dismiss")
    assert "Cases in the moderation queue" not in owner.read("/admin/")


def test_staff_cannot_read_the_note_on_their_own_case_in_their_history(ivan, moderator):
    reported = Staff("Support")
    report(ivan, reported.player)
    decide(moderator, open_case(reported.player), "dismiss", note="Иван reports everyone")

    history = reported.read(f"{page_of(reported.player)}history/")

    assert ("Case closed" in history, "Иван" in history) == (True, False)


def test_of_two_decisions_at_once_one_is_made(committing, ivan):
    report(ivan, player := PlayerFactory())
    case, one, other = open_case(player), Staff("Moderator"), Staff("Moderator")
    page = one.read(case_page(case))
    dismissal, ban = filled_form(page, "dismiss"), filled_form(page, "ban") | {"ban-reason": "Rude"}

    at_once(lambda: one.post(case_page(case), dismissal), lambda: other.post(case_page(case), ban))

    assert StaffAction.objects.filter(topic=Topic.MODERATION).count() == 1
    assert (Case.objects.get().decision == "banned") == bool(Player.objects.get(pk=player.pk).banned_at)
