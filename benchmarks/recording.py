"""Records the SQL that the product runs for each hot route, as scripts that pgbench can run for any pair `:n`."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import connection, transaction
from knox.crypto import hash_token
from psycopg import sql as quoting

from collection.catalog import releases

from .clones import ID_STRIDE, Original, cloned_id, cloned_token
from .population import UUID_PATTERN, ask

# The pair that is recorded. Its integer ids are larger than any other number in a statement.
PAIR = 100


def record_scripts(original: Original) -> dict[str, str]:
    seat, card, sector = original["moves"][0]
    token, key = cloned_token(original["tokens"][seat], PAIR), {"Idempotency-Key": "k" * 64}
    requests: dict[str, Callable[[], object]] = {
        "read": lambda: ask(token, "/collection"),
        "buy": lambda: ask(token, "/boosters", {"price": 100}, **key),
        "open": lambda: ask(token, f"/boosters/{cloned_id(original['sealed'][seat], PAIR)}/open", {}),
        "move": lambda: ask(
            token, f"/matches/{cloned_id(original['match'], PAIR)}/moves", {"card": card, "sector": sector, "ply": 0}
        ),
    }
    connection.settings_dict["OPTIONS"]["prepare_threshold"] = None  # so that the SQL itself is sent
    releases.RECHECK_SECONDS = 3600  # a server looks twice a second, not once a request
    player = ask(original["tokens"][seat], "/me")["id"]
    originals = {cloned_id(id, PAIR): id for id in (player, original["match"], *original["sealed"])}
    writer = _Writer(originals, original["tokens"][seat])
    requests["read"]()
    return {work: writer.script(send) for work, send in requests.items()}


class _Writer:
    def __init__(self, originals: Mapping[UUID, str], token: str) -> None:
        self._originals, self._token = originals, token

    def script(self, send: Callable[[], object]) -> str:
        lines = []

        def note(execute: Any, sql: str, params: Any, many: bool, context: Any) -> Any:
            # The request runs inside a transaction that is rolled back, so its own outermost one is a savepoint.
            depth = len(connection.savepoint_ids)
            if "SAVEPOINT" not in sql:
                lines.append(sql % self._fill(params) + ";")
            elif depth == 0:
                lines.append("COMMIT;" if sql.startswith("RELEASE") else "BEGIN;")
            else:
                lines.append(f"{sql};")
            return execute(sql, params, many, context)

        with transaction.atomic():
            with connection.execute_wrapper(note):
                send()
            transaction.set_rollback(True)
        return "\n".join(lines) + "\n"

    def _fill(self, params: Any) -> Any:
        if isinstance(params, Mapping):
            return {name: self._expression(value) for name, value in params.items()}
        return tuple(map(self._expression, params or ()))

    def _expression(self, value: Any) -> str:
        if isinstance(value, UUID):
            return f"md5('{self._originals.get(value, value)}' || :n::bigint)::uuid"
        if isinstance(value, str) and UUID_PATTERN.fullmatch(value):
            return f"{self._expression(UUID(value))}::text"
        if isinstance(value, str) and value == hash_token(cloned_token(self._token, PAIR)):
            return f"encode(sha512(('{self._token}' || :n::bigint)::bytea), 'hex')"
        if isinstance(value, int) and value >= PAIR * ID_STRIDE:
            return f"({value % ID_STRIDE} + :n::bigint * {ID_STRIDE})"
        if isinstance(value, datetime):
            return f"'{value:%Y-%m-%d %H%M%S}+00'::timestamptz"  # pgbench would take a colon for a variable
        if isinstance(value, list):
            return f"ARRAY[{', '.join(map(self._expression, value))}]"
        return quoting.quote(value, connection.connection)


def catalog() -> list[tuple[str, str, str]]:
    """For the baseline: each card's code, race and tier."""
    return [(card.code, card.race, card.tier) for card in releases.live_catalog().cards.values()]
