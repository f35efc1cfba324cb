import re

import pytest
from django.contrib.auth.models import Group, Permission
from django.contrib.sessions.models import Session
from standardwebhooks import WebhookVerificationError

from collection.core.staff_log.models import StaffAction
from morigard_site.integrations.admin.base import page_of
from morigard_site.integrations.models import ServerKey, Webhook, WebhookDelivery
from morigard_site.integrations.webhooks import actions, subscriptions
from morigard_site.integrations.webhooks.cleanup import clean_up
from tests.support.backoffice import Staff, question_on, say_yes
from tests.support.client import Client
from tests.support.clock import Clock
from tests.support.database import everything_stored
from tests.support.integrations import grant, send_all, server

KEYS, WEBHOOKS = "/admin/integrations/serverkey/", "/admin/integrations/webhook/"
DELIVERIES = "/admin/integrations/webhookdelivery/"


def press(staff, obj, button):
    page = staff.post(page_of(obj), staff.form(page_of(obj), button), follow=True)
    return say_yes(page) if question_on(page) else page


def secret_on(page):
    assert "no-store" in page["Cache-Control"]
    return re.search(r'id="secret"[^>]*>(.*?)<', page.text)[1]


def logged(topic):
    return list(map(str, StaffAction.objects.filter(topic=topic).order_by("pk")))


def test_a_key_is_shown_once_and_can_be_revoked(owner, ivan):
    form = owner.form(f"{KEYS}add/", "serverkey_form") | {"name": "Shop", "rights": "grants"}
    secret = secret_on(owner.post(f"{KEYS}add/", form))
    reloaded = owner.post(f"{KEYS}add/", form, follow=True)

    key = ServerKey.objects.get()
    kept = [reloaded.text, owner.read(page_of(key)), owner.read(f"{page_of(key)}history/"), everything_stored()]
    assert secret[12:] not in str([*kept, owner.cookies, [each.get_decoded() for each in Session.objects.all()]])
    assert (key.rights, grant(ivan, 5, shop=Client(token=secret)).code) == (["grants"], 200)

    second_tab = owner.form(page_of(key), "revoke")
    press(owner, key, "revoke")
    assert "done already" in owner.post(page_of(key), second_tab, follow=True).text
    assert grant(ivan, 5, shop=Client(token=secret)).code == "unauthenticated"
    assert logged("server_key") == ["Added", "Key revoked"]


def test_a_webhook_is_added_tested_and_its_delivery_sent_again(owner, receiver):
    secret = secret_on(owner.post(f"{WEBHOOKS}add/", {"url": f"{receiver.url}?token=private"}))
    receiver.status = 301
    press(owner, Webhook.objects.get(), "test")
    send_all()
    delivery = WebhookDelivery.objects.get()
    assert "HTTP 301 (redirects are not followed)" in owner.read(DELIVERIES, q=str(delivery.uuid), type="webhook.test")

    receiver.status = 200
    press(owner, delivery, "resend")
    send_all()

    assert receiver.events(secret) == [("webhook.test", {})] * 2
    assert "delivered" in owner.read(page_of(delivery))
    assert logged("webhook") == ["Added", "Test sent", "Sent again"]
    assert not re.search("whsec_|private", str(list(StaffAction.objects.values())))


def test_old_secrets_sign_for_a_day_after_they_are_replaced(owner, receiver, webhook, monkeypatch):
    clock = Clock(monkeypatch)
    secrets = [webhook.secret, *(secret_on(press(owner, webhook, "rotate")) for _ in range(2))]
    for _day in range(2):
        press(owner, webhook, "test")
        send_all()
        clock.jump(days=1)

    soon, later = receiver.calls
    assert all(soon.verified(secret) for secret in secrets)
    assert later.verified(secrets[-1])
    for old in secrets[:-1]:
        with pytest.raises(WebhookVerificationError):
            later.verified(old)


def test_a_disabled_webhook_gets_nothing_and_what_failed_can_go_to_a_new_address(owner, ivan, receiver, webhook):
    missed = ivan.open_booster()
    press(owner, webhook, "disable")
    subscriptions.refresh()
    ivan.open_booster()
    send_all()
    clean_up()
    assert "Enable it first" in press(owner, WebhookDelivery.objects.get(status="failed"), "resend").text

    owner.post(f"{page_of(webhook)}change/", {"url": f"{receiver.url}/new", "types": "match.ended"})
    press(owner, webhook, "enable")
    assert "sent again: 1." in press(owner, webhook, "resend").text
    send_all()

    (call,) = receiver.calls
    assert (call.path, call.verified(webhook.secret)["data"]["booster"]) == ("/hooks/new", missed["id"])
    press(owner, webhook, "delete")
    assert "booster.opened</a></th>" not in owner.read(DELIVERIES)
    assert logged("webhook") == ["Added", "Webhook disabled", "Changed", "Webhook enabled", "Sent again", "Deleted"]


def test_one_webhook_too_many_is_refused(owner, webhook, monkeypatch):
    monkeypatch.setattr(actions, "MAX_WEBHOOKS", 1)

    assert "No more than" in owner.post(f"{WEBHOOKS}add/", {"url": f"{webhook.url}/2"}).text
    assert Webhook.objects.count() == 1


def test_no_permission_lets_other_staff_do_more_than_look(webhook):
    Group.objects.create(name="All").permissions.set(Permission.objects.all())
    staff, key, delivery = Staff("All"), server().key, actions.send_test(webhook, staff=None)
    pages = [page_of(obj) for obj in (key, webhook, delivery)]
    before = everything_stored()

    assert not re.search('name="action"|whsec_', "".join(map(staff.read, [*pages, f"{pages[1]}change/"])))
    for url in [*pages, f"{KEYS}add/", f"{WEBHOOKS}add/", f"{pages[1]}change/", f"{pages[1]}delete/"]:
        assert staff.post(url, {"action": "resend", "url": webhook.url, "name": "x"}).status_code == 403
    assert staff.get(WEBHOOKS, {"secret__startswith": "whsec_"}).status_code == 400
    assert everything_stored() == before
    assert {Staff("Support").get(url).status_code for url in (*pages, KEYS, WEBHOOKS, DELIVERIES)} == {403}
