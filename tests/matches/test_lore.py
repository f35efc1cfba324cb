import json
import re

from tests.support.playing import first_legal_move, play_out, start_match, view


def without_lore(match):
    return json.loads(re.sub(r'"lore": "([^"\\]|\\.)*"', '"lore": ""', json.dumps(match)))


def test_a_client_can_have_a_match_without_lore_and_others_still_get_it(ivan, maria):
    seated = (ivan, maria)
    match = start_match(*seated)
    mover, path = seated[match["turn"]], f"/matches/{match['id']}"

    moved = mover.post(f"{path}/moves?lore=false", first_legal_move(view(mover, match))).ok
    assert moved == without_lore(view(mover, match)) != view(mover, match)

    play_out(seated, moved)
    assert ivan.get(f"{path}?lore=false").ok == without_lore(view(ivan, match)) != view(ivan, match)


def test_a_move_with_a_query_that_cannot_be_read_is_not_made(ivan, maria):
    match = start_match(ivan, maria)
    mover = (ivan, maria)[match["turn"]]

    refusal = mover.post(f"/matches/{match['id']}/moves?lore=perhaps", first_legal_move(view(mover, match)))

    assert (refusal.code, view(mover, match)["ply"]) == ("invalid", 0)
