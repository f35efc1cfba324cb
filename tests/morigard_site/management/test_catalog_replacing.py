"""What an owner who replaces the shipped cards gets, and is told."""

from io import StringIO

from django.core.management import call_command

from tests.support.curating import drafted, owners_sheet


def replace_with(content, folder):
    (file := folder / "cards.csv").write_bytes(content)
    call_command("catalog", "import", str(file), "--replace", stdout=(printed := StringIO()), stderr=printed)
    return printed.getvalue()


def test_a_card_that_shares_a_shipped_name_keeps_none_of_its_text(game, tmp_path):
    replace_with(owners_sheet().decode("cp1251").replace("Воин 1;", "Зомби;").encode(), tmp_path)

    assert (drafted("zombie").name_en, drafted("zombie").lore_ru, drafted("zombie").lore_en) == ("", "", "")


def test_a_fault_names_the_cards_as_the_file_does(game, tmp_path):
    twins = "Воин 2;Люди;Стартовая;5;3;4;6", "Воин 2;Люди;Стартовая;5;4;5;2"

    printed = replace_with(owners_sheet().decode("cp1251").replace(*twins).encode(), tmp_path)

    assert "Воин 1, Воин 2: These cards have the same four values" in printed
