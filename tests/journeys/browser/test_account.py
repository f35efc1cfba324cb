import json

from tests.support.factories import PASSWORD


def test_an_account_from_its_address_to_its_erasure(new_tab, server):
    old = new_tab(token=server.register("Забава").token).go_to("/account")
    old.send("Save the address", email="zabava@example.com", password=PASSWORD)
    old.sees("The address is saved.")
    old.expected_failures.append("401")

    new = new_tab().go_to("/login")
    new.press("Forgot the password?")
    new.send("Send me a link", email="zabava@example.com")
    new.page.goto(server.wait_for_output(r"Забава\n(\S+/#/reset/\S+)\n")[1])
    new.send("Set the password", password="a second password")
    new.press("Account: Забава")

    old.press("Album")
    old.sees("Your session has ended. Log in again to carry on.")

    new.send("Change the password", password="a second password", new_password="a third password")
    new.sees("The password is changed.")
    with new.page.expect_download() as saving:
        new.press("Download my data")
    assert "zabava@example.com" in json.dumps(json.loads(saving.value.path().read_text()))

    new.go_to("/hand").find(".bench input").fill("Unsaved")
    assert "Unsaved" in new.page.evaluate("JSON.stringify(localStorage)")
    new.go_to("/account").press("Delete the account")
    new.send("Delete for good", password="a third password")
    new.sees("The account is deleted")
    assert "Unsaved" not in new.page.evaluate("JSON.stringify(localStorage)")
    assert server.client().post("/auth/login", {"username": "Забава", "password": "a third password"}).status == 401
