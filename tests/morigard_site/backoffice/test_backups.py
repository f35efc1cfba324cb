import gzip
import stat
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import DatabaseError, transaction

from collection.core.staff_log.models import StaffAction
from collection.draws.models import Secret
from collection.wallet.models import Entry
from collection.wallet.promo.models import PromoCode
from matches.actions.settlement import cancel_match
from matches.models import Match, Rating, Seat, Ticket
from matches.state import lock_matches
from morigard_site.backoffice.backups import actions, archive, tables
from morigard_site.backoffice.backups.rewinding import rewind
from tests.support.audit import faults
from tests.support.client import Client
from tests.support.curating import forget_catalogs
from tests.support.database import at_once
from tests.support.factories import BoosterFactory, MatchFactory, PlayerFactory, QueuedMatchFactory, QueueDuelFactory
from tests.support.history import make_history


def run(*arguments):
    call_command(*map(str, arguments), stdout=(printed := StringIO()))
    return printed.getvalue()


def wipe():
    call_command("flush", interactive=False, verbosity=0)
    forget_catalogs()


def stored():
    models = apps.get_models(include_auto_created=True)
    return {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in models}


@pytest.fixture
def file(committing, tmp_path):
    return tmp_path / "site.backup"


def test_a_move_keeps_every_value_every_guard_and_every_sequence(file, monkeypatch):
    monkeypatch.setattr(archive, "BLOCK", 2000)
    ivan = make_history()
    withdrawn = PromoCode.objects.create(code="withdrawn", amount=1).pk
    PromoCode.objects.filter(pk=withdrawn).delete()
    before = stored()

    run("backup", file)
    wipe()
    run("restore", file, "--move")

    assert stored() == before
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert PromoCode.objects.create(code="next", amount=1).pk == withdrawn + 1
    assert ivan.post("/matches", {"opponent": "invite"}).status == 201
    with pytest.raises(DatabaseError, match="immutable"):
        Entry.objects.update(amount=1)


def test_a_restore_cancels_matches_as_cancelling_each_would(ivan, maria):
    finished = MatchFactory(host=ivan.player, guest=maria.player, finished=True)
    assert ivan.post(f"/matches/{finished.pk}/rematch").ok
    QueueDuelFactory()
    QueuedMatchFactory()
    unfinished = list(Match.objects.filter(ended_at=None).values_list("pk", flat=True))
    Match.objects.filter(pk__in=unfinished).update(attempts=1)

    def rows():
        return [
            [row | {"ended_at": bool(row.get("ended_at"))} for row in model.objects.order_by("pk").values()]
            for model in (Match, Seat, Ticket)
        ]

    with transaction.atomic():
        for match_id in unfinished:
            cancel_match(*lock_matches(match_id))
        expected = rows()
        transaction.set_rollback(True)

    assert rewind().matches == len(unfinished)
    assert rows() == expected


class Terminal(StringIO):
    def isatty(self):
        return True


def test_long_commands_show_progress_on_a_terminal_and_wipe_it(file, ivan):
    def shown(*arguments, stream=Terminal):
        call_command(*map(str, arguments), stdout=StringIO(), stderr=(errors := stream()))
        return errors.getvalue()

    assert shown("audit", stream=StringIO) == shown("backup", file, stream=StringIO) == ""
    audit, backup = shown("audit"), shown("backup", file)
    wipe()
    restore = shown("restore", file)

    assert "accounts_player: 0 of 1 rows" in audit
    assert "accounts_player: 0 rows" in backup
    assert "Restoring table 1 of" in restore
    assert all(text.endswith("\r\x1b[K") and "\n" not in text for text in (audit, backup, restore))


def test_a_plain_restore_replaces_unused_secrets_and_cancels_unfinished_matches(file):
    duellist = Client(PlayerFactory())
    duel = QueueDuelFactory(host=duellist.player)
    make_history()
    kept = ("wallet.Entry", "wallet.Wallet", "boosters.Booster", "cards.OwnedCard", "matches.Move", Rating._meta.label)
    before, unused = stored(), set(Secret.objects.filter(used_for=None).values_list("value", flat=True))
    unfinished = Match.objects.filter(ended_at=None).count()

    run("backup", file)
    wipe()
    printed = run("restore", file)

    fresh = set(Secret.objects.filter(used_for=None).values_list("value", flat=True))
    assert (len(fresh), fresh & unused) == (len(unused), set())
    seen = duellist.get(f"/matches/{duel.pk}").ok
    assert (duel.rated, seen["rated"], seen["status"], seen["proof"]) == (True, False, "cancelled", None)
    assert (Match.objects.filter(ended_at=None).count(), Ticket.objects.count()) == (0, 0)
    assert [stored()[label] for label in kept] == [before[label] for label in kept]
    assert faults() == []
    logged = StaffAction.objects.latest("pk")
    assert (str(logged), logged.lines()[0].label) == ("Site restored", "Backup made")
    assert f"replaced: {len(unused)}. Unfinished matches cancelled, unrated: {unfinished}." in printed
    assert all(topic in printed for topic in ("Payments", "Bans", "Erasures"))
    assert "even if they were revoked since: shop (mgk_" in printed
    assert "the payments made since the backup, up to 120 days ago" in printed


def test_a_backup_is_of_one_moment_and_holds_up_no_purchase(file, rich, monkeypatch):
    rows_of = tables.rows_of

    def with_a_purchase_between_tables(model):
        if model._meta.db_table in ("cards_ownedcard", "wallet_entry", "wallet_wallet"):
            at_once(rich.open_booster)
        return rows_of(model)

    monkeypatch.setattr(tables, "rows_of", with_a_purchase_between_tables)
    run("backup", file)
    assert rich.balance == 4700
    wipe()
    run("restore", file, "--move")

    assert (rich.balance, faults()) == (5000, [])


def test_a_backup_that_fails_leaves_the_earlier_one_and_nothing_else(file, monkeypatch):
    def fill_the_disk(model):
        raise OSError(28, "No space left on device")

    run("backup", file)
    earlier = file.read_bytes()
    monkeypatch.setattr(tables, "rows_of", fill_the_disk)

    with pytest.raises(CommandError, match="No space left"):
        run("backup", file)

    assert {path: path.read_bytes() for path in file.parent.iterdir()} == {file: earlier}


def test_a_backup_replaces_a_backup_and_no_other_file(file):
    notes = file.with_name("notes.txt")
    notes.write_text("mine")
    run("backup", file)
    earlier = file.read_bytes()

    run("backup", file)
    for other in (notes, file.parent):
        with pytest.raises(CommandError, match="not a backup"):
            run("backup", other)

    assert (file.read_bytes() != earlier, notes.read_text()) == (True, "mine")


def test_a_site_is_never_restored_over(file, ivan):
    run("backup", file)
    BoosterFactory(player=ivan.player, opened=True)
    before = stored()

    with pytest.raises(CommandError, match="not empty"):
        run("restore", file)

    assert stored() == before


def test_a_file_that_is_not_a_whole_backup_changes_nothing(file, ivan):
    run("backup", file)
    whole = file.read_bytes()
    text, middle = gzip.decompress(whole), len(whole) // 2
    wipe()
    before = stored()

    for complaint, content in [
        ("not a file made by", b""),
        ("not a file made by", b"SQLite format 3\0"),
        ("not a file made by", gzip.compress(b'{"cards": []}')),
        ("damaged", whole[:middle]),
        ("damaged", whole[:-1]),
        ("damaged", whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]),
        ("damaged", gzip.compress(text.removesuffix(archive.END))),
        ("damaged", gzip.compress(text[: text.index(b'{"table":"wallet_wallet"')] + archive.END)),
        ("later release", gzip.compress(text.replace(b'"version":1', b'"version":2', 1))),
        ("later release", gzip.compress(text.replace(b'"migrations":[', b'"migrations":[["wallet","0099_gems"],', 1))),
        ("not one of this game's", gzip.compress(text.replace(b'"balance_after"', b'"gems"'))),
    ]:
        file.write_bytes(content)
        with pytest.raises(CommandError, match=complaint):
            run("restore", file)
        assert stored() == before


def test_a_restore_cut_off_before_the_secrets_are_replaced_leaves_no_site(file, ivan, monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    run("backup", file)
    wipe()
    before = stored()
    monkeypatch.setattr(actions, "rewind", interrupt)

    with pytest.raises(KeyboardInterrupt):
        run("restore", file)

    assert stored() == before
