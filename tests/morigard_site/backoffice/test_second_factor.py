import re
from base64 import b32decode
from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import get_resolver
from django_otp.plugins.otp_totp.models import TOTPDevice

from collection.accounts.models import Player
from collection.core.staff_log.models import StaffAction
from morigard_site.backoffice.backups.rewinding import rewind
from morigard_site.backoffice.erasure import erase_player
from tests.support.backoffice import PLAYERS, Staff, page_of
from tests.support.client import Browser, Client
from tests.support.database import at_once, everything_stored
from tests.support.factories import PASSWORD
from tests.support.second_factor import CODE, MANAGE, SET_UP, code_for, key_on, recovery_codes_on, turn_on
from tests.support.urls import patterns


@pytest.fixture
def olga(game):
    return Staff(username="olga")


def with_password():
    browser = Browser()
    assert browser.post("/admin/login/", {"username": "olga", "password": PASSWORD}).status_code == 302
    return browser


def is_in(browser):
    return browser.get(PLAYERS).status_code == 200


def gets_in_with(code):
    browser = with_password()
    browser.post(CODE, {"code": code})
    return is_in(browser)


def logged():
    return [str(entry) for entry in StaffAction.objects.filter(topic="account").order_by("pk")]


def test_the_password_is_enough_until_it_is_on_and_for_everyone_else(olga):
    olga.read(SET_UP)
    assert is_in(with_password())

    turn_on(olga)

    assert (is_in(olga), is_in(with_password()), is_in(Staff())) == (True, False, True)


@pytest.mark.parametrize("step", [CODE, SET_UP])
def test_an_older_session_opens_nothing_but_its_next_step(olga, settings, step):
    older = with_password()
    if step == CODE:
        turn_on(olga)
    else:
        settings.REQUIRE_SECOND_FACTOR = True
    pages = {f"/{pattern}" for pattern, _ in patterns(get_resolver()) if pattern.startswith("admin/")}
    pages = {re.sub(r"\(\?P<.*\)|<[\w:]+>", "1", page) for page in pages} - {"/admin/login/", "/admin/logout/", step}
    before = everything_stored()

    sent_to = {call(page).get("Location", page).partition("?")[0] for page in pages for call in (older.get, older.post)}

    assert (len(pages) > 50, sent_to, everything_stored()) == (True, {step}, before)
    assert older.get("/metrics").status_code == 401
    assert PLAYERS not in older.get(step).text
    older.post("/admin/logout/")
    assert older.get(step)["Location"].startswith("/admin/login/")


def test_a_code_leads_on_to_the_page_that_was_asked_for_and_works_once(olga):
    key, _codes = turn_on(olga)
    browser, code = with_password(), code_for(key, 1)
    cookie = browser.session.session_key

    answer = browser.post(browser.get(f"{PLAYERS}?q=a")["Location"], {"code": f"{code[:3]} {code[3:]}"})

    assert (answer["Location"], is_in(browser), browser.get("/metrics").status_code) == (f"{PLAYERS}?q=a", True, 200)
    assert browser.session.session_key != cookie
    assert browser.get(f"{CODE}?next=//example.com")["Location"] == "/admin/"
    assert not gets_in_with(code)


def test_a_recovery_code_works_once_however_it_is_typed_and_only_for_its_owner(olga, clock):
    _key, codes = turn_on(olga)
    _key, others = turn_on(Staff())

    assert gets_in_with(codes[0].upper().replace("-", " "))
    for refused in (codes[0], others[0]):
        assert not gets_in_with(refused)
        clock.jump(seconds=5)
    assert gets_in_with(codes[1])
    assert logged().count("Recovery code used") == 2


def test_one_code_sent_from_several_sessions_at_once_lets_one_in(committing, olga):
    key, _codes = turn_on(olga)
    browsers, code = [with_password() for _ in range(3)], code_for(key, 1)

    at_once(*[lambda browser=browser: browser.post(CODE, {"code": code}) for browser in browsers])

    assert sorted(map(is_in, browsers)) == [False, False, True]


def test_each_wrong_code_doubles_the_wait_in_every_session(olga, clock):
    _key, codes = turn_on(olga)
    for wait in (0, 1, 2, 4):
        clock.jump(seconds=wait)
        assert "This code is wrong" in with_password().post(CODE, {"code": "nonsense"}).text

    assert "Try again in 8 s" in with_password().post(CODE, {"code": codes[0]}).text
    clock.jump(seconds=8)
    assert gets_in_with(codes[0])


def test_turning_it_on_takes_the_password_and_a_code_for_this_sessions_key(olga):
    key, elsewhere = key_on(olga.read(SET_UP)), key_on(with_password().get(SET_UP).text)

    wrong_password = olga.post(SET_UP, {"password": "wrong", "code": code_for(key)}).text
    wrong_code = olga.post(SET_UP, {"password": PASSWORD, "code": code_for(elsewhere)}).text

    assert "The password is wrong" in wrong_password
    assert "This code is wrong" in wrong_code
    assert (key_on(wrong_code), TOTPDevice.objects.count(), logged()) == (key, 0, [])


def test_guesses_at_the_password_are_limited(olga, settings):
    settings.RATE_LIMITS = True

    pages = [olga.post(SET_UP, {"password": "wrong", "code": "1"}).text for _ in range(11)]

    assert ["the limit is 10" in page for page in pages] == [False] * 10 + [True]


def test_new_recovery_codes_and_turning_off_each_take_a_code(olga, clock):
    _key, old = turn_on(olga)

    new = recovery_codes_on(olga.post(MANAGE, {"code": old[0]}).text)
    assert "This code is wrong" in olga.post(MANAGE, {"code": old[1], "turn_off": ""}).text
    clock.jump(seconds=1)
    olga.post(MANAGE, {"code": new[0], "turn_off": ""})

    assert is_in(with_password())
    assert [action for action in logged() if action != "Recovery code used"] == [
        "Second factor turned on",
        "Recovery codes replaced",
        "Second factor turned off",
    ]


def test_when_it_is_required_setting_it_up_opens_the_admin(olga, settings):
    settings.REQUIRE_SECOND_FACTOR = True
    assert "requires a second factor" in olga.read(PLAYERS)

    turn_on(olga)

    assert is_in(olga)


def test_the_command_resets_it_and_ends_that_accounts_sessions(olga):
    colleague, printed = Staff(), StringIO()
    turn_on(olga)

    for _twice in range(2):
        call_command("player", "reset-second-factor", "olga", stdout=printed)

    assert (is_in(olga), is_in(with_password()), is_in(colleague)) == (False, True, True)
    assert ("has no second factor" in printed.getvalue(), logged()[1:]) == (True, ["Second factor reset"])


def test_the_key_and_the_codes_are_never_shown_again(olga):
    key, codes = turn_on(olga)
    exported = Client(olga.player).get("/me/export").ok
    shown = str([exported, *map(olga.read, [SET_UP, MANAGE, "/admin/", page_of(olga.player)])])

    assert exported["second_factor"]["created_at"]
    assert [secret for secret in (key, b32decode(key.replace(" ", "")).hex(), *codes) if secret in shown] == []
    assert codes[0].replace("-", "") not in str(everything_stored()).replace("-", "")
    assert olga.get("/admin/otp_totp/totpdevice/").status_code == 404


def test_a_restore_keeps_the_app_but_no_recovery_code(olga, clock):
    key, codes = turn_on(olga)

    rewind()

    assert not gets_in_with(codes[0])
    clock.jump(seconds=1)
    assert "Recovery codes left: 0" in with_password().post(CODE, {"code": code_for(key, 1)}, follow=True).text


def test_erasing_a_former_member_of_staff_deletes_it(olga):
    turn_on(olga)
    Player.objects.update(is_staff=False, is_superuser=False)

    erase_player(olga.player)

    assert not TOTPDevice.objects.exists()
