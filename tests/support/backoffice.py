"""Staff at the admin, through Django's test client."""

import re
from html import unescape
from html.parser import HTMLParser

from django.contrib.auth.models import Group

from tests.support.client import Browser
from tests.support.database import statements
from tests.support.factories import PlayerFactory

PLAYERS = "/admin/accounts/player/"
ECONOMY = "/admin/wallet/economy/1/change/"
LOG = "/admin/staff_log/staffaction/"


class Staff(Browser):
    """Signed in as a member of the named group, or as a superuser."""

    def __init__(self, group=None, **profile):
        super().__init__()
        self.player = PlayerFactory(is_staff=True, is_superuser=group is None, **profile)
        if group:
            self.player.groups.add(Group.objects.get(name=group))
        self.force_login(self.player)

    def read(self, url, **query):
        response = self.get(url, query, follow=True)
        assert response.status_code == 200
        return response.text

    def count_queries(self, url):
        """Counts the second of two reads of the page, when the caches are full."""
        self.read(url)
        with statements() as run:
            self.read(url)
        # The live release is looked up again whenever its cache expires, so those queries vary from run to run.
        return len([sql for sql in run if "catalogstate" not in sql])

    def form(self, url, form_id):
        return filled_form(self.read(url), form_id)


def page_of(player):
    return f"{PLAYERS}{player.pk}/"


def question_on(page):
    """The title and the sentences of the question that a page asks, or None."""
    dialog = re.search(r'<dialog id="question".*?<form', page.text, re.DOTALL)
    return dialog and [unescape(line) for line in re.findall(r"<(?:h2[^>]*|p)>(.*?)</", dialog[0])]


def say_yes(page):
    """Press the button of the page's question."""
    return page.client.post(page.wsgi_request.get_full_path(), filled_form(page.text, "question-form"), follow=True)


def filled_form(html, form_id):
    """What a browser would send for an untouched form of inputs."""
    parser = _FormParser(form_id)
    parser.feed(html)
    assert parser.values, f"no form {form_id}"
    return parser.values


_TICKED = ("checkbox", "radio")


class _FormParser(HTMLParser):
    def __init__(self, form_id):
        super().__init__()
        self.form_id, self.inside, self.values = form_id, False, {}

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        kind = given.get("type")
        if tag == "form":
            self.inside = given.get("id") == self.form_id
        elif tag == "input" and self.inside and kind != "submit" and (kind not in _TICKED or "checked" in given):
            self.values.setdefault(given["name"], []).append(given.get("value", "on" if kind == "checkbox" else ""))
