import json

from tests.support.factories import PASSWORD


def downloaded_export(tab):
    with tab.page.expect_download() as saving:
        tab.press("Download my data")
    return json.loads(saving.value.path().read_text())


def test_a_banned_guest_is_told_why_and_comes_back_and_a_banned_player_erases(new_tab, new_guest, server, game_site):
    guest, player = new_guest(), server.register("Свистун")
    tab = new_tab(token=guest.token).go_to("/album")
    tab.expected_failures.append("403")
    guest_id = guest.get("/me").ok["id"]

    game_site.succeed("player", "ban", guest_id, "--reason", "<b>Stalling</b>", "--days", 2)
    tab.press("Play")
    tab.sees("The reason: <b>Stalling</b>")
    tab.sees("Come back in this browser")
    tab.inspect("banned", ".narrow")
    assert downloaded_export(tab)["account"]["id"] == guest_id

    game_site.succeed("player", "ban", "Свистун", "--reason", "Whistling")
    tab.press("Use another account")
    tab.send("Log in", username="Свистун", password=PASSWORD)
    tab.sees("This guest could come back")
    tab.press("Leave the guest")
    tab.sees("The reason: Whistling")
    assert downloaded_export(tab)["account"]["username"] == "Свистун"
    tab.press("Delete the account")
    tab.press("Delete for good")
    tab.sees("The account is deleted")
    assert player.get("/me").code == "unauthenticated"

    game_site.succeed("player", "unban", guest_id)
    tab.press("Album")
    tab.press("Account: Guest")
    assert tab.api.get("/me").ok["id"] == guest_id
