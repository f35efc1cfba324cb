import pytest

from collection.core.staff_log.models import StaffAction
from collection.usernames.models import WordList
from collection.usernames.words import find_listed_word
from tests.support.backoffice import Staff
from tests.support.client import Client
from tests.support.factories import PASSWORD, PlayerFactory

PAGE = "/admin/usernames/wordlist/1/change/"
LISTS = {"anywhere": "toad жаб сухар slime", "whole": "rat, гад", "innocent": "toadstool дирижабль"}


@pytest.mark.parametrize(
    ("word", "names"),
    [
        ("toad", "Toad bigTOADs t0ad T04D t\u043e\u0430d \u0442oad tóad t.o.a.d to_ad toooaad toadstool_toad"),
        ("slime", "s1ime SLlME slirne 5lim3"),
        ("жаб", "Жаба ж\u0061ба ж.а.б ЖА6А"),
        ("сухар", "cyxap CYXAPик"),
        ("rat", "rat Rat99 old_rat BigRat RATKing r4t r.a.t"),
        ("гад", "Гад злой_гад ЗлойГад r\u0061д"),
        (None, "Toadstool big_t0adstool Дирижабль Pirate Ratatouille Бригадир Гадалка photo_adam tod 7040"),
    ],
    ids=ascii,
)
def test_a_word_is_found_in_disguise_but_not_inside_an_innocent_name(word, names):
    assert {name: find_listed_word(name, **LISTS) for name in names.split()} == dict.fromkeys(names.split(), word)


def test_a_listed_word_is_refused_in_new_names_only(ivan):
    toad = Client(PlayerFactory(username="Toad"))
    WordList.objects.create(pk=1, **LISTS)

    answers = [ivan.post("/me/username", {"username": "Жаба"})]
    answers += [Client().post("/auth/register", {"username": "old_rat", "password": PASSWORD})]

    assert [(answer.code, answer.body["name_problem"]) for answer in answers] == [("name_taken", "word")] * 2
    assert toad.post("/me/username", {"username": "Toad"}).status == 200
    assert Client().post("/auth/login", {"username": "Toad", "password": PASSWORD}).status == 200


@pytest.mark.parametrize("group", ["Support", "Moderator"])
def test_staff_paste_words_are_shown_whom_they_catch_and_try_a_name(game, group):
    PlayerFactory(username="Toadstool")
    clerk, typed = Staff(group), {"anywhere": "Toad,\r\nЖАБ; toad", "whole": "", "innocent": ""}

    question = clerk.post(PAGE, typed).context["question"]
    assert "Toadstool (toad)" in question.effects
    assert WordList.current().anywhere == ""

    assert clerk.post(PAGE, {**typed, "confirmed": question.title}).status_code == 302
    assert WordList.current().anywhere == "toad\nжаб"
    assert StaffAction.objects.filter(staff=clerk.player).count() == 1
    assert "T0AD is refused, because of “toad”" in clerk.get(PAGE, {"name": "T0AD"}).text
    assert "Frog has no refused word" in clerk.get(PAGE, {"name": "Frog"}).text


@pytest.mark.parametrize(("word", "complaint"), [("toad*", "could not be part of a name"), ("ox", "is so short")])
def test_a_word_that_would_not_work_is_refused_with_the_reason(game, word, complaint):
    assert complaint in Staff().post(PAGE, {"anywhere": word}).text
    assert WordList.current().anywhere == ""
