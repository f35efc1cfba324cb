import json

from playwright.sync_api import expect

from tests.support.sites import Site
from tests.support.vectors import draw_vectors

DRAWS = draw_vectors("booster") + draw_vectors("match")


def open_a_booster(tab):
    tab.go_to("/shop").press("Buy for 100 coins")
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
    drawn = tab.go_to("/").page.evaluate(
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


def test_a_sound_proof_with_another_nonce_is_caught_though_the_secret_is_called_unused(new_tab, new_guest):
    guest = new_guest()
    tab, commitment = new_tab(token=guest.token), guest.commitment
    tab.page.route("**/open", lambda route: route.continue_(post_data=json.dumps({"nonce": "the-servers-own"})))
    rewrite(tab, "**/me", lambda me: me.update(next_commitment=commitment))

    open_a_booster(tab)

    assert faults(tab) == ["The draw used the commitment noted here and what was sent with it."]
    tab.page.unroute_all(behavior="wait")


def test_a_sound_proof_from_another_pool_is_caught(tab):
    def hide_a_card(catalog):
        catalog["results"].remove(next(card for card in catalog["results"] if card["tier"] == "booster"))

    rewrite(tab, "**/cards?set=base", hide_a_card)

    open_a_booster(tab)

    assert faults(tab) == ["It drew from exactly the cards that you lacked."]


def test_other_cards_than_were_drawn_are_caught(tab):
    rewrite(tab, "**/open", lambda booster: booster["cards"].reverse())

    open_a_booster(tab)

    assert faults(tab) == ["Repeating the draw gives the same five cards."]


def test_a_rigged_match_is_caught(tab):
    tab.go_to("/").press("Play a bot")
    tab.find(".arena").wait_for()
    path = f"/matches/{tab.match['id']}"
    tab.api.post(f"{path}/resign")
    tab.sees("Fair draw, checked")

    def pick_the_bots_hand(match, mode):
        match["mode"], match["proof"]["chosen"] = mode, [False, True]

    lot = "Repeating the draw gives the same lot and the same hands."
    terms = "The mode and the kind of opponent were as agreed."
    unreadable = "The proof is whole and can be read."
    for lie, fault in [
        (lambda match: match.update(first=1 - match["first"]), lot),
        (lambda match: match["games"][0].update(first=1 - match["first"]), lot),
        (lambda match: pick_the_bots_hand(match, "basic"), terms),
        (lambda match: pick_the_bots_hand(match, "extended"), terms),
        (lambda match: match["proof"].update(version=2), unreadable),
        (lambda match: match["proof"].pop("deck"), unreadable),
    ]:
        rewrite(tab, f"**{path}", lie)
        tab.page.evaluate("dispatchEvent(new HashChangeEvent('hashchange'))")
        expect(tab.find("main[aria-busy]")).to_have_count(0)

        assert faults(tab) == [fault]
        tab.page.unroute_all(behavior="wait")


def test_without_webcrypto_nothing_is_claimed(tab):
    tab.page.add_init_script("delete Crypto.prototype.subtle")

    open_a_booster(tab)

    tab.sees("Draw not checked")
