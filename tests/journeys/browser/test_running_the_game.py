"""An owner's day, from the admin to the game and back to the dashboard."""

import csv
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.journeys.browser.admin import admin_password, fill, log_in, press_and_confirm
from tests.support.sites import wait_for

# The kill may cut a count short. A real outage would outlast that count's lease, and this one is too brief to.
END_THE_LEASE = "from django.utils.timezone import now; Dashboard.objects.update(due_at=now())"


def test_everyone_is_compensated_after_an_outage_a_sale_is_held_and_the_dashboard_shows_both(site, new_tab):
    before = site.serve()
    password = admin_password(before)
    anna, guest = before.register("Анна").token, before.client().post("/auth/guest").ok["token"]
    before.kill()
    site.succeed("shell", "-c", END_THE_LEASE)
    server = site.serve()
    owner, player = new_tab(server), new_tab(server, token=anna)

    owner.page.goto(server.url + "/admin/")
    log_in(owner.page, password)
    owner.sees("What needs a look")
    owner.page.goto(server.url + "/admin/inbox/message/add/")
    fill(owner, title_en="Sorry for the outage", coins="50", boosters="1")
    owner.page.get_by_role("radio", name="Everyone", exact=True).check()
    press_and_confirm(owner, "Send…", "Send")
    end = datetime.now(UTC) + timedelta(days=1)
    owner.page.goto(server.url + "/admin/boosters/sale/add/")
    fill(owner, percent="30", ends_at_0=f"{end:%Y-%m-%d}", ends_at_1=f"{end:%H:%M}")
    press_and_confirm(owner, "Save", "Save the sale")

    player.go_to("/inbox").press("Claim")
    player.sees("You received 50 coins and 1 booster")
    player.go_to("/shop").press("Buy for 70 coins")
    expect(player.find(".purse")).to_have_text("280")
    visitor = server.client(guest)
    assert visitor.post(f"/inbox/{visitor.everything('/inbox')[0]['id']}/claim").status == 200

    def row(table, heading):
        return owner.find(f"#table-{table} tr", has_text=heading).locator("td").all_inner_texts()

    def counted():
        owner.page.wait_for_timeout(1000)
        owner.page.reload()
        return row("coins-by-reason", "Gift in a message") == ["100", "0"]

    owner.page.goto(server.url + "/admin/")
    owner.press("Count again")
    owner.sees("Today is being counted again")
    wait_for(counted)
    assert row("boosters-by-set", "Base set") == ["0", "1", "2", "70", "30"]
    with owner.page.expect_download() as download:
        owner.find("#table-boosters-by-set").get_by_role("link", name="CSV").click()
    saved = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert (saved[0]["Set"], saved[0]["At a discount"], saved[0]["Given"]) == ("Base set", "1", "2")
