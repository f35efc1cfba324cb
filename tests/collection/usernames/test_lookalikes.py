from collections import Counter
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from collection.accounts.audit import audit_names
from collection.accounts.lookalikes import look_alike, lookalike_key, skeleton
from collection.accounts.models import Player
from collection.usernames.availability import reason_to_refuse
from morigard_site.runtime.preparation import create_first_admin
from tests.support.backoffice import PLAYERS, Staff
from tests.support.client import Client
from tests.support.database import at_once, everything_stored
from tests.support.factories import PASSWORD, PlayerFactory

ORDINARY = (Path(__file__).parent / "ordinary_names.txt").read_text(encoding="utf-8").partition("\n")[2].split()


def register(name):
    return Client().post("/auth/register", {"username": name, "password": PASSWORD})


@pytest.mark.parametrize(
    ("taken", "wanted"),
    [
        ("maria", "m\u0430ria"),
        ("maria", "\u041caria"),
        ("maria", "rnaria"),
        ("maria", "\u039c\u0391RI\u0391"),
        ("Ivan", "lvan"),
        ("Bill", "Bi11"),
        ("BOB", "B0B"),
        ("Иван", "Ив\u0061н"),
        ("Иван", "ИBAH"),
        ("Вера", "Bepa"),
        ("Пётр", "Π\u00ebтр"),
        ("Зоя", "3оя"),
        ("Юра", "IOpa"),
        ("scope", "ѕсоре"),
        ("David", "\u13a0avid"),
    ],
    ids=ascii,
)
def test_a_name_that_looks_like_a_taken_one_is_refused(game, taken, wanted):
    PlayerFactory(username=taken)

    answer = register(wanted)

    assert (answer.code, answer.body["name_problem"]) == ("name_taken", "lookalike")


def test_a_reserved_name_is_refused_however_it_is_spelled(game):
    names = ["\u0410dmin", "admin", "ADMlN", "adrnin", "Ádmin", "_admin_", "Admin2", "4dm1n", "MorigardSupport"]
    names += ["Админ", "Aдмин", "модератор_1", "erased-0123456789ab", "\u0435rased-0123456789ab", "Guest-0123456789AB"]
    names += ["hidden-0123456789ab", "7b0c1f9e-52a4-4d0b-9a55-0e6f3c2d8a17"]
    before = everything_stored()

    answers = {name: register(name).body for name in names}

    assert [name for name, body in answers.items() if body.get("name_problem") != "reserved"] == []
    assert {body["code"] for body in answers.values()} == {"name_taken"}
    assert everything_stored() == before


def test_ordinary_names_pass_beside_each_other(game):
    Player.objects.bulk_create(
        Player(username=name, name_key=name.lower(), lookalike_key=lookalike_key(name)) for name in ORDINARY
    )

    refused = [each.username for each in Player.objects.all() if reason_to_refuse(each.username, _renamed(each))]

    assert len(ORDINARY) > 400
    assert refused == []


def _renamed(player):
    return Player(pk=player.pk, username="before")


def test_the_index_finds_every_letter_that_unicode_confuses_with_a_latin_or_russian_one():
    alphabet = "abcdefghijklmnopqrstuvwxyz0123456789абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
    by_shape = {skeleton(letter): letter for letter in alphabet + alphabet.upper()}
    letters = (letter for letter in map(chr, range(0x20000)) if letter.isalnum())
    pairs = [(letter, other.lower()) for letter in letters if (other := by_shape.get(skeleton(letter)))]
    pairs = [pair for pair in pairs if look_alike(*pair)]

    assert len(pairs) > 1000
    assert [(one, other) for one, other in pairs if lookalike_key(one) != lookalike_key(other)] == []


def test_the_stored_keys_are_as_they_were():
    """If this fails, stored keys no longer find their look-alikes. Add a migration that fills them again."""
    keys = " ".join(map(lookalike_key, map(chr, range(0x30, 0x500))))

    assert sha256(keys.encode()).hexdigest()[:16] == "e993652ecdab3344"


def test_of_lookalikes_asked_for_at_once_one_is_given(committing):
    players = [Client(PlayerFactory()) for _ in range(3)]
    renames = zip(players, ["C\u043eco", "Co\u0441o", "Coc\u043e"], strict=True)
    requests = [lambda name=name: register(name) for name in ["Coco", "\u0421oco", "C0co"]]
    requests += [lambda each=each, name=name: each.post("/me/username", {"username": name}) for each, name in renames]

    assert Counter(answer.status < 300 or answer.code for answer in at_once(*requests)) == {True: 1, "name_taken": 5}


def test_names_from_before_stay_and_are_protected(game):
    names = ["Bepa", "Вера", "\u0410dmin"]
    for name in names:
        PlayerFactory(username=name)
    Player.objects.update(lookalike_key=None)

    migration = import_module("collection.accounts.migrations.0003_names_and_bans")
    migration.fill_keys(apps, SimpleNamespace(connection=connection))

    for name in names:
        assert Client().post("/auth/login", {"username": name, "password": PASSWORD}).ok["player"]["username"] == name
    assert register("Bep\u0430").code == "name_taken"
    assert list(audit_names()) == []


def test_the_owner_and_staff_may_have_reserved_names_but_no_lookalike(maria):
    assert create_first_admin()[0] == "admin"
    owner, form = Staff(), {"password1": PASSWORD, "password2": PASSWORD}

    assert owner.post(f"{PLAYERS}add/", {"username": "support", **form}).status_code == 302
    assert "looks too much like" in owner.post(f"{PLAYERS}add/", {"username": "m\u0430ria", **form}).text
