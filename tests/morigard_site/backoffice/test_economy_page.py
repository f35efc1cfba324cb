import pytest

from collection.wallet.actions import set_economy
from collection.wallet.models import Economy
from tests.support.backoffice import ECONOMY, filled_form, question_on, say_yes
from tests.support.database import at_once
from tests.support.factories import BoosterFactory


def test_the_page_has_every_figure_and_the_shop_follows_it(owner, ivan):
    form = owner.form("/admin/wallet/economy/", "economy_form")
    assert {field.name for field in Economy._meta.fields if field.editable} <= form.keys()

    assert "Saved." in owner.post(ECONOMY, form | {"booster_price": 80}, follow=True).text
    assert ivan.get("/shop").ok["booster"]["price"] == 80


def test_a_stale_form_keeps_a_figure_that_someone_else_changed(owner):
    stale = owner.form(ECONOMY, "economy_form")
    set_economy(welcome_coins=500)

    owner.post(ECONOMY, stale | {"booster_price": 80})

    assert (Economy.current().welcome_coins, Economy.current().booster_price) == (500, 80)


def test_the_second_to_change_a_figure_is_told_and_may_insist(committing, owner):
    form = owner.form(ECONOMY, "economy_form")

    answers = at_once(*[lambda price=price: owner.post(ECONOMY, form | {"booster_price": price}) for price in (70, 80)])

    [refused] = [answer.text for answer in answers if answer.status_code == 200]
    first = Economy.current().booster_price
    assert f"changed this to “{first}”" in refused
    owner.post(ECONOMY, filled_form(refused, "economy_form"))
    assert {first, Economy.current().booster_price} == {70, 80}


@pytest.mark.parametrize("price", ["", "-1", "1.5", "many", "1000000001"])
def test_a_bad_figure_saves_none_of_the_form(owner, price):
    form = owner.form(ECONOMY, "economy_form") | {"booster_price": price, "welcome_coins": 1}

    assert list(owner.post(ECONOMY, form).context["adminform"].form.errors) == ["booster_price"]
    assert Economy.current().welcome_coins == 300


def test_a_price_of_zero_asks_first_and_says_how_much_it_affects(owner, ivan, maria):
    BoosterFactory(player=ivan.player)

    asked = owner.post(ECONOMY, owner.form(ECONOMY, "economy_form") | {"booster_price": 0})

    assert question_on(asked)[:4] == [
        "Make boosters free?",
        "Booster price: 100 → 0",
        "Players to whom this applies at once: 3.",
        "Boosters that they can still get at this price: 35.",
    ]
    assert (Economy.current().booster_price, filled_form(asked.text, "economy_form")["booster_price"]) == (100, ["0"])
    say_yes(asked)
    assert Economy.current().booster_price == 0


@pytest.mark.parametrize("figure", [{"welcome_coins": 3000}, {"booster_price": 10}, {"daily_reward_cap": 0}])
def test_so_does_any_figure_that_looks_like_a_slip(owner, figure):
    asked = owner.post(ECONOMY, owner.form(ECONOMY, "economy_form") | figure)

    assert question_on(asked)[0] == "Change the economy this much?"
    assert not Economy.objects.filter(**figure).exists()


def test_the_history_has_the_old_and_the_new_figure_in_the_reader_s_language(owner):
    owner.post(ECONOMY, owner.form(ECONOMY, "economy_form") | {"booster_price": 80, "welcome_coins": 240})
    history = ECONOMY.replace("change", "history")

    for line in ("Welcome coins: 300 → 240", "Booster price: 100 → 80"):
        assert f">{line}</div>" in owner.read(history)
    assert "Цена бустера: 100 → 80" in owner.get(history, headers={"Accept-Language": "ru"}).text
