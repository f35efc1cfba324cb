import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.support.factories import BoosterFactory, HandFactory, MatchFactory
from tests.support.playing import view
from tests.support.sets import release_set
from tests.support.vectors import draw_vectors


@pytest.fixture
def verify(tmp_path):
    def run(saved, *options):
        file = tmp_path / "saved.json"
        file.write_bytes(saved if isinstance(saved, bytes) else json.dumps(saved).encode())
        printed = io.StringIO()
        call_command("verify", str(file), *options, stdout=printed)
        return printed.getvalue()

    return run


@pytest.fixture
def duel(ivan, maria):
    terms = {"mode": "extended", "format": "duel", "hand": HandFactory(player=ivan.player)}
    nonces = {"nonce": "his", "guest_nonce": "hers"}
    return view(ivan, MatchFactory(host=ivan.player, guest=maria.player, finished=True, **terms, **nonces))


@pytest.fixture
def booster(ivan):
    return ivan.get(f"/boosters/{BoosterFactory(player=ivan.player, opened=True).pk}").ok


@pytest.mark.parametrize("vector", draw_vectors("booster") + draw_vectors("match"))
def test_the_vectors_verify_with_no_database(verify, vector):
    assert verify(vector).startswith("Verified")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_booster_verifies_however_it_was_saved(verify, ivan, encoding):
    noted = ivan.commitment
    text = json.dumps(
        ivan.post(f"/boosters/{ivan.post('/boosters').ok['id']}/open", {"nonce": "n"}, accept_language="ru").ok,
        ensure_ascii=False,
        indent=2,
    )

    assert verify(
        text.replace("\n", "\r\n").encode(encoding), "--commitment", noted.upper(), "--nonce", "n"
    ).startswith("Verified")


def test_a_booster_saved_without_a_set_is_of_the_base_set(verify, rich):
    *_, last = BoosterFactory.create_batch(12, player=rich.player, opened=True)
    saved = rich.get(f"/boosters/{last.pk}").ok
    for each in (saved, *saved["cards"], *saved["rewards"]):
        del each["set"]

    assert verify(saved).startswith("Verified")
    with pytest.raises(CommandError, match="divine gifts"):
        verify(saved | {"rewards": []})


def test_an_expansions_boosters_verify_from_a_pool_of_120_and_bring_no_gifts(verify, ivan):
    release_set("winter", size=120, price=1)
    first, *_, last = opened = [ivan.open_booster("winter") for _ in range(24)]

    assert all(verify(saved).startswith("Verified") for saved in opened)
    assert verify({"proof": first["proof"], "cards": first["cards"]}).startswith("Verified")
    with pytest.raises(CommandError, match="pool"):
        verify(first | {"set": "base"})
    with pytest.raises(CommandError, match="the set of"):
        verify(first | {"set": "spring"})
    with pytest.raises(CommandError, match="divine gifts"):
        verify(last | {"rewards": [{"race": last["cards"][0]["race"], "tier": "divine"}]})
    first["proof"]["pool"] += [{"code": f"z{number}", "race": "elves"} for number in range(5)]
    with pytest.raises(CommandError, match="pool"):
        verify(first)


def test_a_proof_is_held_to_what_the_player_knew(verify, duel):
    his, hers = (contribution["commitment"] for contribution in duel["proof"]["contributions"])

    assert verify(duel, "--commitment", hers, "--nonce", "hers").startswith("Verified")
    with pytest.raises(CommandError, match="nonce"):
        verify(duel, "--commitment", his, "--nonce", "hers")
    with pytest.raises(CommandError, match="nonce"):
        verify(duel, "--nonce", "")
    with pytest.raises(CommandError, match="commitment"):
        verify(duel, "--commitment", "0" * 64)


@pytest.mark.parametrize(
    ("tamper", "complaint"),
    [
        (lambda saved: saved["cards"].reverse(), "the cards"),
        (lambda saved: saved["cards"][0].update(race="giants"), "the race"),
        (lambda saved: saved["rewards"].append({"race": "elves"}), "divine gifts"),
        (lambda saved: saved["proof"]["pool"].reverse(), "sorted"),
        (lambda saved: saved["proof"]["pool"].clear(), "pool"),
        (lambda saved: [card.update(race="elves") for card in saved["proof"]["pool"]], "pool"),
        (lambda saved: saved["proof"]["contributions"][0].update(secret="0" * 64), "commitment"),
        (lambda saved: saved["proof"]["contributions"][0].update(nonce="other"), "the cards"),
        (lambda saved: saved["proof"]["contributions"].clear(), "contributions"),
        (lambda saved: saved["proof"].update(version=2), "version 2"),
        (lambda saved: saved["proof"].update(kind="raffle"), "raffle"),
        (lambda saved: saved.update(proof=None), "no proof"),
    ],
)
def test_a_tampered_booster_fails(verify, booster, tamper, complaint):
    tamper(booster)

    with pytest.raises(CommandError, match=complaint):
        verify(booster)


@pytest.mark.parametrize(
    ("tamper", "complaint"),
    [
        (lambda saved: saved.update(first=1 - saved["first"]), "the lot"),
        (lambda saved: saved["deals"][1][1].reverse(), "seat 1 in game 2"),
        (lambda saved: saved["deals"][1][0].reverse(), "seat 0 in game 2"),
        (lambda saved: saved["deals"].pop(), "move 9"),
        (lambda saved: saved["proof"].update(chosen=[False, False]), "seat 0 in game 1"),
        (lambda saved: saved["proof"]["deck"].pop(), "31 cards"),
        (lambda saved: saved["proof"]["contributions"].reverse(), "the lot|the hand"),
        (lambda saved: saved["moves"][0].update(card="no_such_card"), "move 0"),
        (lambda saved: saved["board"][0].update(owner=1 - saved["board"][0]["owner"]), "board"),
        (lambda saved: saved["games"][1].update(first=saved["first"]), "first seat of game 2"),
        (lambda saved: saved.update(score=[19, 0]), "score"),
        (lambda saved: saved["result"].update(winner=2), "result"),
        (lambda saved: saved.update(format="single"), "format"),
        (lambda saved: saved.update(mode="basic"), "basic"),
        (lambda saved: saved.update(ply=9), "ply"),
        (lambda saved: saved.pop("moves"), "moves"),
        (lambda saved: saved["moves"][1]["clashes"][0].update(attack=99), "clashes of move 1"),
        (lambda saved: saved["games"][0].update(score=[10, 0]), "score of game 1"),
        (lambda saved: saved["seats"].reverse(), "unplayed cards"),
    ],
)
def test_a_tampered_match_fails(verify, duel, tamper, complaint):
    tamper(duel)

    with pytest.raises(CommandError, match=complaint):
        verify(duel)


def test_a_duel_cannot_be_cut_short_after_its_first_game(verify, ivan, maria):
    single = view(ivan, MatchFactory(host=ivan.player, guest=maria.player, finished=True))

    with pytest.raises(CommandError, match="format"):
        verify(single | {"format": "duel"})


def test_a_resigned_match_needs_a_real_winner(verify, ivan, maria):
    resigned = view(ivan, MatchFactory(host=ivan.player, guest=maria.player, resigned_by=ivan.player))

    assert verify(resigned).startswith("Verified")
    with pytest.raises(CommandError, match="result"):
        verify(resigned | {"result": {"winner": 7, "reason": "resignation"}})


def damaged(value):
    """The value with each part in turn, and the first of each list, replaced by something of another type."""
    for key in list(value) if isinstance(value, dict) else range(len(value))[:1]:
        original = value[key]
        for value[key] in (None, 1, "\ud800", [], [[]], {}):
            yield
        value[key] = original
        if isinstance(original, dict | list):
            yield from damaged(original)


def test_a_damaged_file_never_gives_a_traceback(verify, booster, duel):
    complaints = []
    for saved in (booster, duel):
        for _ in damaged(saved):
            try:
                verify(saved)
            except CommandError as error:
                complaints.append(str(error))

    assert len(complaints) > 100
    assert not any("\n" in complaint for complaint in complaints)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [(b"", "not JSON"), (b"\xff\xd8\xff", "not JSON"), (b"[" * 100_000, "not JSON"), (b" " * 2**21, "1 MB")],
    ids=["empty", "picture", "deep", "large"],
)
def test_a_file_of_another_kind_is_named_as_such(verify, content, complaint):
    with pytest.raises(CommandError, match=complaint):
        verify(content)
