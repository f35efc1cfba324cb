import pytest

from collection.accounts.models import Player
from collection.wallet.models import Entry, Reason
from tests.support.backoffice import Staff, filled_form, page_of
from tests.support.client import Client
from tests.support.database import at_once, everything_stored
from tests.support.factories import PASSWORD, PlayerFactory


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
    assert support.read(page_of(ivan.player) + "history/").count("Balance changed by +50") == 1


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


def test_support_cannot_pay_itself(support):
    assert "your own balance" in send(support, support.player, grant_form(support, support.player, 50)).text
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
    ban = {"action": "ban", "ban-reason": "Left"}

    for staff, player in [
        (support, curator.player),
        (support, PlayerFactory(is_superuser=True)),
        (support, support.player),
        (owner, owner.player),
    ]:
        assert "Only a superuser can ban" in send(staff, player, ban).text
    assert not Player.objects.exclude(banned_at=None).exists()

    send(owner, curator.player, ban)
    assert "Only a superuser can ban" in send(support, curator.player, {"action": "unban"}).text
    assert curator.get("/admin/").url.startswith("/admin/login/")
