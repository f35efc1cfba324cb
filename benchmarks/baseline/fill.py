"""Gives the baseline the players, tokens and cards that the product has."""

import json
import sys

from django.core.management import call_command
from django.db import connection

from ..clones import cloned_token
from . import wsgi  # noqa: F401  (sets Django up)

# isort: split
from django.contrib.auth.models import User
from rest_framework.authtoken.models import Token

from .models import Card, Profile


def main(players: int, given: str) -> None:
    original, catalog = json.loads(given)
    call_command("migrate", run_syncdb=True, verbosity=0)
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE authtoken_token ALTER key TYPE varchar(128)")
    cards = {code: Card.objects.create(code=code, race=race, tier=tier) for code, race, tier in catalog}
    for number in range(1, players // 2 + 1):
        for side in (0, 1):
            user = User.objects.create(username=f"{side}-{number}")
            Token.objects.bulk_create([Token(user=user, key=cloned_token(original["tokens"][side], number))])
            owned = [cards[code] for code in original["collections"][side]["cards"]]
            Profile.objects.create(user=user, balance=4500).cards.add(*owned)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
