import pytest

from collection.accounts.bans import ban
from collection.accounts.models import Player
from collection.wallet.models import Entry, Reason
from tests.support.backoffice import Staff, filled_form, page_of, question_on, say_yes
from tests.support.client import Client
from tests.support.database import at_once, everything_stored
from tests.support.factories import PASSWORD, BoosterFactory, PlayerFactory


@pytest.fixture
def support(game):
    return Staff("Support", username="olga")


def grant_form(staff, player, amount, reason="Lost in an outage"):
    return staff.form(page_of(player), "grant") | {"grant-amount": amount, "grant-reason": reason}


def send(staff, player, form):
    return staff.post(page_of(player), form, follow=True)


@pytest.mark.parametrize(("amount", "balance"), [(50, 350), ("+50", 350), (" 50.0 ", 350), (-300, 0)])
def test_a_grant_is_a_ledger_entry_that_names_the_staff_member(support, ivan, amount, balance):
    page = send(support, ivan.player, grant_form(support, ivan.player, amount, "<b>100%</b> ours")).text

    entry = Entry.objects.get(reason=Reason.SUPPORT)
    assert (entry.staff, entry.note, ivan.balance) == (support.player, "<b>100%</b> ours", balance)
    assert "<td>olga</td>" in page
    assert "&lt;b&gt;100%&lt;/b&gt; ours" in page
    assert "<b>100%" not in page


def test_a_grant_sent_many_times_at_once_and_again_later_grants_once(committing, support, ivan):
    form = grant_form(support, ivan.player, 50)

    answers = at_once(*[lambda: support.post(page_of(ivan.player), form).status_code] * 6)

    assert answers == [302] * 6
    assert "done already" in send(support, ivan.player, form).text
    assert ivan.balance == 350
    assert support.read(page_of(ivan.player) + "history/").count("Coins: +50") == 1


def test_the_same_grant_from_another_copy_of_the_form_asks_and_is_then_made_once(support, ivan, maria):
    first, second = (grant_form(support, ivan.player, 50) for _ in range(2))
    send(support, ivan.player, first)

    asked = send(support, ivan.player, second)
    assert (question_on(asked)[0], ivan.balance) == ("Do the same again?", 350)

    say_yes(asked)
    assert "done already" in say_yes(asked).text
    assert ivan.balance == 400
    send(support, maria.player, grant_form(support, maria.player, 50))
    send(support, ivan.player, grant_form(support, ivan.player, 50, "Another outage"))
    assert (ivan.balance, maria.balance) == (450, 350)


def test_copies_of_a_form_sent_at_once_grant_once(committing, support, ivan):
    forms = [grant_form(support, ivan.player, 50) for _ in range(4)]

    answers = at_once(*[lambda form=form: support.post(page_of(ivan.player), form).status_code for form in forms])

    assert (sorted(answers), ivan.balance) == ([200, 200, 200, 302], 350)


def test_an_unban_sent_again_does_not_lift_a_later_ban(support, ivan):
    ban(ivan.player, "Spam", staff=support.player)
    first, second = (support.form(page_of(ivan.player), "unban") for _ in range(2))
    send(support, ivan.player, first)
    ban(Player.objects.get(pk=ivan.player.pk), "Spam again", staff=support.player)

    assert "done already" in send(support, ivan.player, first).text
    assert question_on(send(support, ivan.player, second))[0] == "Do the same again?"
    assert Player.objects.get(pk=ivan.player.pk).ban_reason == "Spam again"


def test_a_grant_of_more_than_a_collection_costs_asks_first(support, ivan):
    asked = send(support, ivan.player, grant_form(support, ivan.player, 5000))

    assert (question_on(asked)[1], ivan.balance) == ("The balance of Иван: 300 → 5300.", 300)
    say_yes(asked)
    assert ivan.balance == 5300


def test_banning_a_guest_asks_first_and_says_what_is_lost(support):
    guest = Client(PlayerFactory(guest=True))
    BoosterFactory(player=guest.player)

    asked = send(support, guest.player, support.form(page_of(guest.player), "ban") | {"ban-reason": "Spam"})

    assert question_on(asked)[2] == "Coins that the guest loses: 200. Boosters, with their cards: 1."
    assert guest.get("/me").status == 200
    say_yes(asked)
    assert guest.get("/me").code == "banned"


def test_a_used_form_with_another_amount_is_refused_and_can_then_be_sent(support, ivan):
    form = grant_form(support, ivan.player, 50)
    send(support, ivan.player, form)

    refused = send(support, ivan.player, form | {"grant-amount": 7}).text
    assert "made another entry already" in refused
    assert ivan.balance == 350

    send(support, ivan.player, filled_form(refused, "grant"))
    assert ivan.balance == 357


@pytest.mark.parametrize(
    ("amount", "reason", "error"),
    [
        (-301, "Abuse", "Cannot take 301: the balance is 300"),
        (0, "Nothing", "other than zero"),
        (10**30, "Plenty", "less than or equal to 1000000000"),
        ("ten", "Words", "Enter a whole number"),
        (5, "  ", "This field is required"),
        (5, "x" * 201, "at most 200 characters"),
        (5, "a\0b", "Null characters"),
    ],
)
def test_a_bad_grant_says_why_and_changes_nothing(support, ivan, amount, reason, error):
    form = grant_form(support, ivan.player, amount, reason)
    before = everything_stored()

    assert error in send(support, ivan.player, form).text
    assert everything_stored() == before


def test_support_cannot_pay_itself_and_is_not_offered_to(support, ivan):
    assert 'id="grant"' not in support.read(page_of(support.player))
    assert "your own balance" in send(support, support.player, grant_form(support, ivan.player, 50)).text
    assert not Entry.objects.filter(reason=Reason.SUPPORT).exists()


def test_an_account_that_never_played_has_a_page_but_no_wallet(support, ivan):
    newcomer = Player.objects.create_user("newcomer")

    assert "no wallet yet" in send(support, newcomer, grant_form(support, ivan.player, 50)).text


def test_a_ban_ends_tokens_and_an_unban_does_not_revive_them(support, ivan):
    def log_in():
        return Client().post("/auth/login", {"username": "Иван", "password": PASSWORD})

    assert "UTC: Spam" in send(support, ivan.player, {"action": "ban", "ban-reason": "Spam"}).text
    assert (ivan.get("/me").code, log_in().code) == ("banned", "banned")
    assert "UTC: Spam" in send(support, ivan.player, {"action": "ban", "ban-reason": "Again"}).text

    send(support, ivan.player, {"action": "unban"})
    assert ivan.get("/me").code == "unauthenticated"
    assert Client(token=log_in().ok["token"]).balance == 300


def test_only_a_superuser_bans_and_unbans_staff(support):
    curator, owner = Staff("Curator"), Staff()
    form = {"action": "ban", "ban-reason": "Left"}

    for staff, player in [
        (support, curator.player),
        (support, PlayerFactory(is_superuser=True)),
        (support, support.player),
        (owner, owner.player),
    ]:
        assert "Only a superuser can ban" in send(staff, player, form).text
    assert not Player.objects.exclude(banned_at=None).exists()

    send(owner, curator.player, form)
    assert "Only a superuser can ban" in send(support, curator.player, {"action": "unban"}).text
    assert curator.get("/admin/").url.startswith("/admin/login/")
