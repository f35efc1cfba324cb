"""Curating the catalog, through its actions and through the admin's forms."""

import csv
from dataclasses import replace
from html.parser import HTMLParser
from io import BytesIO, StringIO

from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from collection.catalog import releases
from collection.catalog.changes import Change
from collection.catalog.draft import read_draft
from collection.catalog.editing import edit_cards, import_cards
from collection.catalog.models import DraftCard
from collection.catalog.sheets.reading import read_sheet
from collection.catalog.shipped import shipped_cards
from tests.support.client import Browser
from tests.support.factories import PlayerFactory

DRAFT = "/admin/catalog/draftcard/"


def drafted(code):
    return DraftCard.objects.get(code=code).card


def edit(code, /, **fields):
    edit_cards([Change(drafted(code), replace(drafted(code), **fields))], "Анна")


def as_csv(rows, separator=",", encoding="utf-8"):
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def owners_sheet():
    """Another 96 cards, in Russian, without codes or English names."""
    races = {"humans": "Люди", "undead": "Нежить", "elves": "Эльфы", "mechanics": "Механики"}
    tiers = {"starter": "Стартовая", "booster": "Бустерная", "divine": "Божественная"}
    rows = [
        [f"Воин {number}", races[card.race], tiers[card.tier], *card.values]
        for number, card in enumerate(shipped_cards(), 1)
    ]
    return as_csv([["Название", "Раса", "Тип", "Верх", "Право", "Низ", "Лево"], *rows], ";", "cp1251")


def import_sheet(content, **options):
    draft = read_draft()
    return import_cards(read_sheet(BytesIO(content), draft, **options).cards, draft.stamp, "")


def picture(name="zombie.png", size=(40, 40), mode="RGB", colour="red", **options):
    content = BytesIO()
    Image.new(mode, size, colour).save(
        content, Image.registered_extensions()[name[name.rindex(".") :].lower()], **options
    )
    return SimpleUploadedFile(name, content.getvalue())


def staff(name, permissions=""):
    """A browser signed in with those of the catalog's permissions whose codenames begin with `permissions`."""
    member = PlayerFactory(username=name, staff=True)
    member.user_permissions.set(
        Permission.objects.filter(content_type__app_label="catalog", codename__startswith=permissions)
    )
    browser = Browser()
    browser.force_login(member)
    return browser


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.fields, self.name, self.in_text = {}, None, False

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.name = attributes.get("name", self.name)
        self.in_text = tag == "textarea"
        typed = tag == "input" and attributes.get("type") in ("text", "number", "hidden", "datetime-local")
        if typed or "selected" in attributes:
            self.fields[self.name] = attributes.get("value", "")

    def handle_data(self, data):
        if self.in_text:
            self.fields[self.name], self.in_text = data.strip(), False


def fields_of(response):
    """What a browser would send back from the page, untouched."""
    parser = _Fields()
    parser.feed(response.text)
    return parser.fields


def forget_catalogs():
    """Clear this process's cache of releases, after the database has been emptied or replaced."""
    releases._last = None
    releases.catalog_at.cache_clear()
