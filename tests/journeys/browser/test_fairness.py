import json

from tests.support.sites import Site
from tests.support.vectors import draw_vectors

DRAWS = draw_vectors("booster") + draw_vectors("match")


def open_a_booster(tab):
    tab.visit("/shop").press("Buy for 100 coins")
    tab.press("Tear it open")
    tab.press("Turn them all")


def faults(tab):
    tab.press("The draw failed the check")
    found = [line.removeprefix("Not true: ") for line in tab.find(".checks .bad").all_inner_texts()]
    tab.press("Close")
    return found


def rewrite(tab, pattern, change):
    """Stand in for a server that lies in its answers."""

    def answer(route):
        body = route.fetch().json()
        change(body)
        route.fulfill(json=body)

    tab.page.route(pattern, answer)


def test_the_browser_draws_as_the_vectors_say(tab):
    drawn = tab.visit("/").page.evaluate(
        """async (vectors) => {
            const { drawBooster, dealMatch } = await import("/static/client/fairness/draws.js");
            return Promise.all(vectors.map(async ({ proof, games }) => proof.kind === "booster"
                ? { cards: await drawBooster(proof.contributions, proof.pool) }
                : dealMatch(proof.contributions, proof.deck, proof.chosen, games)));
        }""",
        DRAWS,
    )

    assert drawn == [{key: draw[key] for key in ("cards", "first", "deals") if key in draw} for draw in DRAWS]


def test_the_saved_proof_passes_the_command_that_is_shown(tab, tmp_path):
    open_a_booster(tab)
    tab.press("Fair draw, checked")
    with tab.page.expect_download() as saving:
        tab.press("Save the proof")
    saving.value.save_as(tmp_path / saving.value.suggested_filename)

    _, *arguments = tab.find("dialog code").inner_text().split()
    assert "--nonce" in arguments
    Site(tmp_path).succeed(*arguments)


def test_a_sound_proof_with_another_nonce_is_caught(tab):
    tab.page.route("**/open", lambda route: route.continue_(post_data=json.dumps({"nonce": "the-servers-own"})))

    open_a_booster(tab)

    assert faults(tab) == ["The draw used the commitment noted here and what was sent with it."]


def test_a_sound_proof_from_another_pool_is_caught(tab):
    def hide_a_card(catalog):
        catalog["results"].remove(next(card for card in catalog["results"] if card["tier"] == "booster"))

    rewrite(tab, "**/cards", hide_a_card)

    open_a_booster(tab)

    assert faults(tab) == ["It drew from exactly the cards that you lacked."]


def test_other_cards_than_were_drawn_are_caught(tab):
    rewrite(tab, "**/open", lambda booster: booster["cards"].reverse())

    open_a_booster(tab)

    assert faults(tab) == ["Repeating the draw gives the same five cards."]


def test_a_rigged_lot_is_caught(tab):
    tab.visit("/").press("Play a bot")
    tab.find(".arena").wait_for()
    path = f"/matches/{tab.match['id']}"
    tab.api.post(f"{path}/resign")
    tab.sees("Fair draw, checked")

    rewrite(tab, f"**{path}", lambda match: match.update(first=1 - match["first"]))
    tab.page.reload()

    assert faults(tab) == ["Repeating the draw gives the same lot and the same hands."]
    tab.page.unroute_all(behavior="wait")


def test_without_webcrypto_nothing_is_claimed(tab):
    tab.page.add_init_script("delete Crypto.prototype.subtle")

    open_a_booster(tab)

    tab.sees("Draw not checked")
