from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.lost_answers import lose_answers

MARKUP = "<img src=x onerror=alert(1)> & <b>more</b>"


def test_an_announcement_arrives_live_as_text_and_its_gift_is_claimed_once(game_site, new_tab, new_guest):
    guest = new_guest()
    tab = new_tab(token=guest.token, size=PHONE).go_to("/album")
    tab.find(".purse").wait_for()
    expect(tab.find("a.inbox")).to_be_hidden()

    game_site.succeed("announce", "--title", MARKUP, "--body", f"{MARKUP}\nBye", "--coins", 50, "--boosters", 1)
    tab.press("Inbox: 1 unread")

    expect(tab.find(".message h2")).to_have_text(MARKUP)
    assert tab.find(".message > p").inner_text() == f"{MARKUP}\nBye"
    tab.control("Inbox: a gift is waiting").wait_for()
    tab.inspect("inbox", ".message .gift")
    other = tab.another().go_to("/inbox")
    other.control("Claim").wait_for()

    def claim():
        control = tab.control("Claim").element_handle()
        control.click()
        tab.page.wait_for_function("button => !button.ariaBusy", arg=control)

    lose_answers(tab, claim, until="You received 50 coins and 1 booster")

    for each in (tab, other):
        each.sees("You received 50 coins and 1 booster")
        expect(each.find(".purse")).to_have_text("1,250")
        each.control("Inbox").wait_for()
    other.press("Open a booster")
    other.control("Tear it open").wait_for()
    assert (guest.balance, len(guest.everything("/boosters"))) == (1250, 1)
