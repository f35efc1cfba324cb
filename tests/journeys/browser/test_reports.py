from tests.support.browser import PHONE
from tests.support.playing import resign, start_match


def test_a_player_reports_an_opponent_from_the_result_and_from_the_profile(new_tab, new_guest, server):
    reporter, rival = new_guest(), server.register("Кудеяр")
    match = resign(rival, start_match(reporter, rival))
    tab = new_tab(token=reporter.token, size=PHONE).go_to(f"/match/{match['id']}")
    tab.expected_failures.append("400")

    tab.press("Report")
    tab.find("dialog select").select_option("other")
    tab.press("Send the report")
    tab.sees("Say what happened.")
    tab.fill_in("Send the report", text="<b>Left</b> at once")
    tab.find("dialog textarea").hover()
    tab.page.mouse.down()
    tab.page.mouse.move(1, 1)
    tab.page.mouse.up()
    assert tab.find("dialog[open]").count() == 1, "selecting the text must not close it"
    tab.page.mouse.click(1, 1)
    tab.find("dialog").wait_for(state="detached")
    tab.press("Report")
    tab.inspect("report", "dialog")
    tab.press("Send the report")
    tab.sees("The moderators will look at your report")

    tab.go_to("/player/Кудеяр")
    tab.find(".profile").wait_for()
    tab.press("Report")
    tab.find("dialog select").select_option("name")
    tab.press("Send the report")
    tab.find("dialog").wait_for(state="detached")

    sent = [(each["reason"], each["text"], each["match"]) for each in reporter.get("/me/export").ok["reports"]]
    assert sent == [("other", "<b>Left</b> at once", match["id"]), ("name", "", None)]
