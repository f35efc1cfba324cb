"""A superuser connects a server of their own, in the admin."""

from tests.journeys.browser.admin import admin_password, log_in, press_and_confirm
from tests.support.integrations import Receiver
from tests.support.sites import wait_for


def test_a_key_is_made_and_revoked_and_a_webhook_tested(server, tab):
    tab.page.goto(f"{server.url}/admin/integrations/serverkey/add/")
    log_in(tab.page, admin_password(server))
    tab.find("[name=rights][value=sessions]").check()
    tab.send("Save", name="The app's server")
    own_server = server.client(tab.find("#secret").inner_text())
    assert own_server.post("/operator/sessions", {"external_id": "user-1"}).code == 200
    tab.press("I have copied it")
    press_and_confirm(tab, "Revoke", "Revoke")
    assert own_server.post("/operator/sessions", {"external_id": "user-1"}).code == "unauthenticated"

    with Receiver() as receiver:
        tab.page.goto(f"{server.url}/admin/integrations/webhook/add/")
        tab.find("[name=types][value='payment.paid']").check()
        tab.send("Save", url=receiver.url)
        secret = tab.find("#secret").inner_text()
        tab.press("I have copied it")
        tab.press("Send a test")
        tab.sees("webhook.test")
        wait_for(lambda: tab.page.reload() and tab.page.get_by_text("HTTP 204").count())
        tab.press(receiver.url)
        press_and_confirm(tab, "Delete", "Delete")

    assert receiver.events(secret) == [("webhook.test", {})]
