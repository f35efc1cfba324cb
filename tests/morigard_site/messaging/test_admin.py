from datetime import timedelta

import pytest
from django.contrib.auth.models import Group, Permission
from django.utils import timezone

from collection.core.staff_log.models import StaffAction, Topic
from collection.inbox.models import Message
from tests.support.backoffice import Staff, page_of, question_on, say_yes
from tests.support.client import Client
from tests.support.factories import MessageFactory, SaleFactory

MESSAGES = "/admin/inbox/message/"
COMPOSE = f"{MESSAGES}add/"


def compose(staff, **fields):
    return staff.post(COMPOSE, staff.form(COMPOSE, "compose") | {"title_en": "Sorry"} | fields)


def staff_with(*codenames):
    Group.objects.create(name="Own").permissions.set(Permission.objects.filter(codename__in=codenames))
    return Staff("Own")


def in_hours(hours):
    return f"{timezone.now() + timedelta(hours=hours):%Y-%m-%dT%H:%M}"


def test_the_form_asks_first_with_the_recipients_and_the_cost_and_then_acts_once(ivan, maria):
    clerk = Staff("Support")

    asked = compose(clerk, coins=50, boosters=2)
    assert not Message.objects.exists()
    say_yes(asked)
    again = say_yes(asked)

    said = " ".join(question_on(asked))
    assert all(part in said for part in ["Recipients: 2.", "can cost: 500 coins", "freezes “Base set”", "left out"])
    assert "done already" in again.text
    assert [len(client.everything("/inbox")) for client in (ivan, maria, Client(clerk.player))] == [1, 1, 0]
    assert Client(clerk.player).post(f"/inbox/{Message.objects.get().uuid}/claim").code == "not_found"
    assert question_on(compose(clerk, coins=50, boosters=2))[0] == "Do the same again?"


def test_the_cost_of_a_later_gift_ignores_a_sale_that_will_be_over(ivan):
    SaleFactory(percent=90)
    clerk = Staff("Support")

    during, after = (" ".join(question_on(compose(clerk, boosters=2, send_at=in_hours(hours)))) for hours in (2, 48))

    assert "can cost: 20 coins" in during
    assert "can cost: 200 coins" in after


def test_boosters_with_a_low_value_in_coins_are_also_costed_at_the_regular_price(ivan, maria):
    clerk = Staff("Support")

    cheap, usual = (" ".join(question_on(compose(clerk, boosters=3, booster_value=value))) for value in (0, ""))

    assert "At the regular price, all these boosters are worth 600 coins." in cheap
    assert "regular price" not in usual


def test_a_superuser_gets_their_own_gift_and_any_author_their_own_news(game):
    owner, clerk = Staff(), Staff("Support")

    say_yes(compose(owner, coins=50))
    say_yes(compose(clerk))

    assert [len(Client(staff.player).everything("/inbox")) for staff in (owner, clerk)] == [2, 2]


def test_a_preview_sends_nothing_and_text_stays_text_on_every_page(ivan):
    owner, text = Staff(), {"title_en": "<i>Hi</i>", "body_en": "<script>x</script>\r\nBye", "title_ru": "Привет"}

    preview = compose(owner, **text, _preview="1")
    assert (question_on(preview), Message.objects.count()) == (None, 0)
    asked = compose(owner, **text, audience="player", player="иван")
    pages = [preview.text, asked.text, say_yes(asked).text, owner.read(MESSAGES), owner.read(page_of(ivan.player))]

    assert all("&lt;i&gt;Hi" in page and "<i>Hi" not in page and "<script>x" not in page for page in pages)
    assert "<h3>Привет</h3>" in preview.text
    assert ivan.everything("/inbox")[0]["body"] == "<script>x</script>\nBye"


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"title_en": "", "body_en": ""}, "title_en"),
        ({"body_ru": "Текст"}, "title_ru"),
        ({"body_en": "x" * 2001}, "body_en"),
        ({"audience": "hands"}, "audience"),
        ({"audience": "paid"}, "audience"),
        ({"audience": "player"}, "player"),
        ({"audience": "player", "player": "nobody"}, "player"),
        ({"audience": "player", "player": "clerk", "coins": 1}, "__all__"),
        ({"audience": "active"}, "active_from"),
        ({"audience": "active", "active_from": in_hours(-1), "active_until": in_hours(-2)}, "active_until"),
        ({"audience": "active", "active_from": "0001-01-01T00:00"}, "active_from"),
        ({"audience": "completed", "completed_set": "nothing"}, "completed_set"),
        ({"coins": -1}, "coins"),
        ({"coins": 10**10}, "coins"),
        ({"boosters": 13}, "boosters"),
        ({"send_at": in_hours(-1)}, "send_at"),
        ({"send_at": in_hours(5), "expires_at": in_hours(4)}, "expires_at"),
    ],
)
def test_a_refusal_marks_its_field_and_keeps_what_was_typed(game, fields, field):
    page = compose(Staff("Support", username="clerk"), **{"body_en": "Typed with care"} | fields)

    assert list(page.context["form"].errors) == [field]
    assert fields.get("body_en", "Typed with care") in page.text
    assert not Message.objects.exists()


def test_a_gift_needs_the_right_to_grant_coins(ivan):
    writer = staff_with("add_message")

    refused = compose(writer, boosters=1)
    say_yes(compose(writer))

    assert refused.context["form"].non_field_errors() == ["A gift needs the right to grant coins."]
    assert [message["gift"] for message in ivan.everything("/inbox")] == [None]


def test_viewing_sending_and_withdrawing_are_separate_rights(ivan):
    page, viewer = f"{MESSAGES}{MessageFactory().pk}/change/", staff_with("view_message")

    assert {Staff("Curator").get(url).status_code for url in (MESSAGES, COMPOSE, page)} == {403}
    assert 'id="withdraw"' not in viewer.read(page)
    assert {viewer.post(url).status_code for url in (COMPOSE, page)} == {403}


def test_withdrawing_asks_first_and_the_log_has_both_changes(ivan, maria):
    clerk = Staff("Support")
    say_yes(compose(clerk, coins=50))
    message = Message.objects.get()
    ivan.post(f"/inbox/{message.uuid}/claim")

    asked = clerk.post(f"{MESSAGES}{message.pk}/change/")
    assert len(maria.everything("/inbox")) == 1
    say_yes(asked)
    again = say_yes(asked)

    assert "Gifts claimed so far: 1." in " ".join(question_on(asked))
    assert (maria.everything("/inbox"), ivan.balance, "done already" in again.text) == ([], 350, True)
    sent, withdrawn = StaffAction.objects.filter(topic=Topic.MESSAGE, staff=clerk.player).order_by("pk")
    assert ("Sorry" in str(sent.changes), "Withdrawn" in str(withdrawn.action)) == (True, True)


def test_a_grant_can_carry_a_line_for_the_player_and_its_reason_stays_with_staff(ivan):
    clerk, page = Staff("Support"), page_of(ivan.player)
    grant = {"grant-amount": 40, "grant-reason": "Ticket 17"}
    clerk.post(page, clerk.form(page, "grant") | grant)
    assert ivan.everything("/inbox") == []

    form = clerk.form(page, "grant") | grant | {"grant-line": "100% our fault."}
    clerk.post(page, form)
    clerk.post(page, form)

    [message] = ivan.everything("/inbox")
    assert (message["title"], message["body"]) == ("Support has changed your balance by +40", "100% our fault.")
    assert (message["gift"], ivan.balance) == (None, 380)
    assert "Поддержка" in ivan.get("/inbox", accept_language="ru").ok["results"][0]["title"]


@pytest.mark.parametrize(
    "fields", [{"audience": "active", "active_from": "0026-12-01T00:00"}, {"send_at": "3026-01-01T00:00"}]
)
def test_a_mistyped_year_is_refused(game, fields):
    assert "Check the year." in compose(Staff(), coins=5, **fields).text
    assert not Message.objects.exists()
