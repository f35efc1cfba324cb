"""A season's budget, from a ticket that it overtakes to a hand that fits it."""

from playwright.sync_api import expect

SIDES = ("top", "right", "bottom", "left")
START_SEASON = """
from datetime import timedelta
from django.utils import timezone
from matches.models import Season
now = timezone.now()
Season.objects.create(name_en="Winter Cup", starts_at=now, ends_at=now + timedelta(days=1), budget={budget})
"""


def test_a_player_is_told_why_a_hand_is_dropped_and_mends_it_in_the_builder(site, new_tab):
    server = site.serve()
    player = server.register("ivan")
    cards = [card for _ in range(2) for card in player.open_booster()["cards"]]
    sums = {card["code"]: sum(card[side] for side in SIDES) for card in cards}
    lowest, *_, highest = by_sum = sorted(sums, key=sums.get)
    hand = player.post("/hands", {"name": "Giants", "cards": by_sum[5:]}).ok
    spent = sum(sums[code] for code in hand["cards"])
    excess = sums[highest] - sums[lowest]
    budget = spent - excess
    tab = new_tab(server, token=player.token).go_to(f"/play?hand={hand['id']}")
    tab.expected_failures.append("422")
    tab.press("Find an opponent")
    tab.find(".shuffling").wait_for()

    site.succeed("shell", "-c", START_SEASON.format(budget=budget))

    reason = f"which is {excess} over the season’s budget of {budget}"
    tab.sees("Your hand no longer fits the queue")
    tab.sees(reason)
    tab.find("main").get_by_role("link", name="Play").click()
    expect(tab.find(".picker option:checked")).to_have_text("Giants (not for the queue)")
    tab.press("Find an opponent")
    expect(tab.find(".notice.bad")).to_contain_text(reason)

    tab.go_to(f"/hand/{hand['id']}")
    tab.inspect("over-budget", ".tray .gauge.illegal")
    tab.find(f".gallery [data-key={highest}]").click()
    tab.find(f".gallery [data-key={lowest}]").click()
    expect(tab.find(".tray .gauge")).to_have_text(f"Budget: {budget} of {budget}Legal in the queue")
    tab.press("Play with this hand")
    tab.press("Find an opponent")
    tab.find(".shuffling").wait_for()
