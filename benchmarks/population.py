"""Fills a site: one pair of players lives a history through the API, and is then copied row by row."""

import re
import secrets
from collections.abc import Callable, Iterator
from copy import copy
from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.models import F
from django.test import Client
from knox.crypto import hash_token

from boosters.payments.checkout import abandon
from boosters.payments.models import Payment, Source
from collection.accounts.lookalikes import lookalike_key
from collection.accounts.models import Player
from collection.draws.models import Secret
from collection.wallet.actions import set_economy
from collection.wallet.models import Entry, Reason, Wallet
from matches.ladder.ranks import recount
from matches.ladder.ratings import points_for
from matches.models import Match, Move, Rating, Seat
from morigard_site.backoffice.dashboard.actions import start_counting
from morigard_site.runtime.preparation import prepare_site

from .clones import ID_STRIDE, PASSWORD, Original, cloned_id, cloned_token

COPIED = [
    "accounts.Player",
    "knox.AuthToken",
    "wallet.Wallet",
    "wallet.Entry",
    "draws.Secret",
    "cards.OwnedCard",
    "cards.Hand",
    "boosters.Booster",
    "payments.Payment",
    "payments.Step",
    "matches.Match",
    "matches.Seat",
    "matches.Move",
    "matches.Rating",
]
# Each copy lived its history a minute before the last.
SPREAD = ("joined_at", "created_at", "bought_at", "opened_at", "started_at", "made_at", "ended_at")
BOOSTERS_OPENED = 4
DUELS_AT_ONCE = 500
UUID_PATTERN = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")

# Its values, and for those that differ between copies, where they are and how they follow from the number.
Row = tuple[list[Any], list[tuple[int, Callable[[int], Any]]]]


def ask(token: str, path: str, body: dict[str, Any] | None = None, **headers: str) -> Any:
    """A GET, or a POST if there is a body."""
    client = Client(headers={"Authorization": f"Bearer {token}" if token else "", "Host": "localhost", **headers})
    url = f"/api/v1{path}"
    response = client.get(url) if body is None else client.post(url, body, content_type="application/json")
    assert response.status_code < 300, response.content
    return response.json()


def populate(players: int, tables: list[str] = COPIED) -> Original:
    prepare_site()
    original = live_a_history()
    copy_players(original, players, tables)
    return original


def copy_players(original: Original, players: int, tables: list[str] = COPIED) -> None:
    start_counting()  # from today, or the dashboard would fill in the copies' past while something else is timed
    with transaction.atomic(), connection.cursor() as cursor:
        copied = [apps.get_model(label) for label in tables]
        if connection.vendor == "postgresql":
            cursor.execute("SET LOCAL session_replication_role = replica")  # or every key would be checked
        for model in copied:
            _insert(cursor, model, _copies(_originals(model, original), players // 2))
        for sql in connection.ops.sequence_reset_sql(no_style(), copied):
            cursor.execute(sql)
        recount()
    with connection.cursor() as cursor:
        for sql in ["VACUUM ANALYZE", "CHECKPOINT"] if connection.vendor == "postgresql" else []:
            cursor.execute(sql)


def add_veteran(duels: int) -> str:
    """Add a player with this many rated duels against one rival, and return the player's token.

    Nobody else may be in the queue. On a site that `populate` is to fill, call that first.
    """
    prepare_site()
    suffix = secrets.token_hex(3)
    tokens = [
        ask("", "/auth/register", {"username": f"{name}-{suffix}", "password": PASSWORD})["token"]
        for name in ("veteran", "rival")
    ]
    match = [ask(token, "/matches", {"opponent": "queue"})["id"] for token in tokens][-1]
    _play_out(match, tokens)
    with transaction.atomic():
        for done in range(1, duels, DUELS_AT_ONCE):
            _repeat_duel(Match.objects.get(pk=match), min(DUELS_AT_ONCE, duels - done))
        Rating.objects.filter(player__seats__match=match).update(
            **{name: F(name) * duels for name in ("wins", "draws", "losses")}
        )
    return str(tokens[0])


def _repeat_duel(duel: Match, times: int) -> None:
    """Copy a finished duel with its secrets, seats, moves and rewards.

    The copies have release 1.0.0's rules, which put no limit on a pair's duels in a day.
    """
    copies = (_changed(duel, id=uuid4(), rules=None, over_pair_limit=None) for _ in range(times))
    matches = Match.objects.bulk_create(copies)
    moves = list(duel.moves.all())
    Move.objects.bulk_create(_changed(move, match=match) for match in matches for move in moves)
    for seat in duel.seats.all():
        used = Secret.objects.bulk_create(_changed(seat.secret) for _ in matches)
        seats = Seat.objects.bulk_create(
            _changed(seat, match=match, secret=secret) for match, secret in zip(matches, used, strict=True)
        )
        wallet = Wallet.objects.get(player=seat.player)
        reward = Entry.objects.get(reason=Reason.MATCH, cause=seat.cause)
        Entry.objects.bulk_create(
            _changed(reward, cause=each.cause, balance_after=wallet.balance + number * seat.coins)
            for number, each in enumerate(seats, 1)
        )
        wallet.balance += times * seat.coins
        wallet.save()


def _changed(row: Any, **values: object) -> Any:
    """An unsaved copy of a row."""
    other = copy(row)
    for name, value in {"id": None, **values}.items():
        setattr(other, name, value)
    return other


def live_a_history() -> Original:
    set_economy(welcome_coins=5000)
    tokens = [ask("", "/auth/register", {"username": name, "password": PASSWORD})["token"] for name in ("ada", "boris")]
    for token in tokens:
        for _ in range(BOOSTERS_OPENED):
            booster = ask(token, f"/boosters/{ask(token, '/boosters', {})['id']}/open", {})
        ask(token, "/hands", {"name": "Latest", "cards": [card["code"] for card in booster["cards"]]})

    for player in Player.objects.all():  # one that was abandoned, since no provider is at hand
        order = {"pack": "small", "provider": "stripe", "coins": 100, "amount": 99, "currency": "USD"}
        abandon(Payment.objects.create(player=player, number=1, **order), Source.SWEEP)

    def invite(**terms: object) -> str:
        code = ask(tokens[0], "/matches", {"opponent": "invite", **terms})["invite_code"]
        return str(ask(tokens[1], "/matches/join", {"invite_code": code})["id"])

    rated = [ask(token, "/matches", {"opponent": "queue"})["id"] for token in tokens][-1]
    for match in (rated, invite()):
        _play_out(match, tokens)
    running = invite(format="duel")
    return Original(
        tokens=tokens,
        collections=[ask(token, "/collection") for token in tokens],
        sealed=[ask(token, "/boosters", {})["id"] for token in tokens],
        match=running,
        moves=_legal_moves(running),
    )


def _play_out(match: str, tokens: list[str]) -> None:
    for ply, (seat, card, sector) in enumerate(_legal_moves(match)):
        ask(tokens[seat], f"/matches/{match}/moves", {"card": card, "sector": sector, "ply": ply})


def _legal_moves(match_id: str) -> list[tuple[int, str, int]]:
    match = Match.objects.get(pk=match_id)
    assert match.first is not None
    return [
        (seat, hands[seat][ply // 2], ply)
        for game, hands in enumerate(match.deals)
        for ply in range(9)
        for seat in [(match.first + game + ply) % 2]
    ]


def _originals(model: type[models.Model], original: Original) -> list[Row]:
    fields = model._meta.concrete_fields
    rows = []
    for row in model._base_manager.order_by("pk"):
        values = [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
        rows.append(
            (values, [(at, vary) for at, field in enumerate(fields) if (vary := _varying(row, field, original))])
        )
    return rows


def _copies(rows: list[Row], pairs: int) -> Iterator[list[Any]]:
    for number in range(1, pairs + 1):
        for values, varying in rows:
            for at, vary in varying:
                values[at] = vary(number)
            yield list(values)


def _varying(row: Any, field: Any, original: Original) -> Callable[[int], Any] | None:
    """How a field's value follows from a copy's number; None if it is the same in all."""
    value, key = getattr(row, field.attname), field.target_field if field.is_relation else field
    if value is None or (field.is_relation and field.related_model._meta.label not in COPIED):
        return None
    if isinstance(key, models.UUIDField):
        return lambda number: cloned_id(value, number).hex
    if isinstance(key, models.AutoField):
        return lambda number: value + number * ID_STRIDE
    if field.name == "digest":
        token = next(token for token in original["tokens"] if hash_token(token) == value)
        return lambda number: hash_token(cloned_token(token, number))
    if field.name == "lookalike_key":
        return lambda number: lookalike_key(f"{row.username[:8]}-{number}")
    if field.name == "cause":
        return lambda number: UUID_PATTERN.sub(lambda found: str(cloned_id(found[0], number)), value)
    if field.name in SPREAD:
        return lambda number: field.get_db_prep_save(value - timedelta(minutes=number), connection)
    if field.name == "mu":
        return lambda number: row.mu + number % 1009 / 50
    if field.name == "points":
        return lambda number: points_for(Rating(mu=row.mu + number % 1009 / 50, sigma=row.sigma))
    return (lambda number: f"{value[:8]}-{number}") if field.unique else None


def _insert(cursor: Any, model: type[models.Model], rows: Iterator[list[Any]]) -> None:
    columns = [connection.ops.quote_name(str(field.column)) for field in model._meta.concrete_fields]
    target = f"{model._meta.db_table} ({', '.join(columns)})"
    if connection.vendor == "postgresql":
        with cursor.copy(f"COPY {target} FROM STDIN") as stream:
            for row in rows:
                stream.write_row(row)
    else:
        cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(columns))})", rows)
