"""A refusal names its cause and shows a way on."""

from playwright.sync_api import expect


def test_a_blank_unknown_or_taken_invite_leads_to_another(tab, new_guest):
    host = new_guest()
    taken, code = (host.post("/matches", {"opponent": "invite"}).ok["invite_code"] for _ in range(2))
    new_guest().post("/matches/join", {"invite_code": taken})
    tab.expected_failures += ["404", "409"]

    tab.go_to("/play").send("See the invite", code="  ")
    tab.sees("Enter the invite")
    tab.send("See the invite", code="no/such")
    tab.sees("No such invite")
    tab.send("See the invite", code=taken)
    tab.sees("This invite is taken")
    tab.inspect("invite-taken", ".narrow")
    expect(tab.control("Try again")).to_have_count(0)
    tab.send("See the invite", code=code)
    tab.sees("challenges you")

    new_guest().post("/matches/join", {"invite_code": code})
    tab.press("Accept the challenge")
    tab.sees("This invite is taken")


def test_what_is_not_found_is_named_and_the_password_rule_comes_first(new_tab, new_guest):
    tab = new_tab(token=new_guest().token)
    tab.expected_failures.append("404")
    pages = {
        "/nowhere": "The game has no page at this address.",
        "/booster/7": "This account has no such booster.",
        "/replay/7": "There is no such replay. Its link may have been withdrawn.",
    }
    for path, text in pages.items():
        expect(tab.go_to(path).find("main p")).to_have_text(text)

    tab.go_to("/signup").sees("Not only digits, and not a common password")
    tab.expected_failures.append("400")
    tab.send("Sign up", username="ivan@example.com", password="qwerty123")
    expect(tab.find("[name=username] + .problem")).to_contain_text("it cannot be an e-mail address")
    expect(tab.find("[name=password] + .problem")).to_have_text("This password is too common.")
    tab.inspect("signup-refused", ".field .problem")
