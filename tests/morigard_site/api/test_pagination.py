import pytest

from tests.support.factories import BoosterFactory


def test_pages_neither_skip_nor_repeat_while_rows_are_added(rich):
    bought = [str(BoosterFactory(player=rich.player).pk) for _ in range(5)]

    page = rich.get("/boosters?limit=2").ok
    BoosterFactory(player=rich.player)
    rest = rich.everything(page["next"])

    assert [booster["id"] for booster in page["results"] + rest] == bought[::-1]


def test_a_full_last_page_has_no_next(ivan):
    assert ivan.get("/wallet/entries?limit=1").ok["next"] is None


@pytest.mark.parametrize("path", ["/boosters", "/hands", "/matches", "/wallet/entries"])
def test_a_made_up_cursor_or_limit_is_invalid(ivan, path):
    for query in ["cursor=abc", "cursor=1_2", f"cursor={'9' * 30}", "cursor=%00", "limit=0", "limit=101"]:
        assert ivan.get(f"{path}?{query}").code == "invalid"
    assert ivan.get(f"{path}?cursor={'9' * 18}").status == 200
