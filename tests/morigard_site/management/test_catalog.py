import pytest
from django.core.management import CommandError, call_command

from collection.catalog.draft import read_draft
from collection.catalog.models import CardSet
from collection.catalog.sets import MAX_EXPANSIONS
from collection.catalog.sheets.writing import write_csv
from collection.wallet.models import Economy
from tests.support.curating import drafted, edit, owners_sheet, picture
from tests.support.database import everything_stored
from tests.support.sets import expansion_cards, release_set


@pytest.fixture
def catalog(game, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        call_command("catalog", *arguments)
        return capsys.readouterr().out

    return run


def test_an_owner_replaces_the_catalog_of_an_empty_data_folder(empty_site):
    (empty_site.folder / "карты.csv").write_bytes(owners_sheet())

    empty_site.succeed("catalog", "import", "карты.csv", "--replace")

    assert empty_site.succeed("catalog", "publish") == "Release 2 is live.\n"
    assert empty_site.succeed("catalog", "export", "-").splitlines()[1] == "voin_1,Воин 1,,humans,starter,5,4,5,2,,"
    failed = empty_site.run("catalog", "import", "missing.csv")
    assert (failed.returncode, failed.stderr.count("\n"), "missing.csv" in failed.stderr) == (1, 1, True)
    assert empty_site.run("catalog", "import").stderr.count("\n") == 1


def test_an_import_is_reported_on_a_terminal_that_lacks_some_letters(site):
    (site.folder / "nun.csv").write_text("code,top\nnun,9")
    site.env["PYTHONIOENCODING"] = "cp1251"

    assert site.succeed("catalog", "import", "nun.csv").startswith("nun: top: 5 ? 9\n1 card changed")


def test_an_import_names_the_unpublished_work_that_it_overwrites(catalog):
    catalog("export", "cards.csv")
    edit("nun", top=9)

    assert "Overwrites unpublished changes to: nun\n" in catalog("import", "cards.csv", "--dry-run")


def test_an_import_names_the_published_work_that_it_undoes(catalog):
    catalog("export", "cards.csv")
    edit("nun", top=9)
    catalog("publish")

    assert "Undoes published changes, as an older export would, to: nun\n" in catalog("import", "cards.csv")


def test_new_cards_ask_once_for_the_option_and_are_then_counted_by_kind(catalog, tmp_path):
    (tmp_path / "own.csv").write_bytes(owners_sheet())

    with pytest.raises(CommandError, match="and 91 more") as refusal:
        catalog("import", "own.csv")

    assert str(refusal.value).count("--replace") == 1
    assert catalog("import", "own.csv", "--replace", "--dry-run").endswith(
        "\n96 cards would be added, 0 changed and 96 removed. This was a dry run.\n"
    )


def test_a_change_is_tried_imported_published_and_rolled_back(catalog, tmp_path):
    (tmp_path / "nun.csv").write_text("code,top\nnun,9")

    assert catalog("import", "nun.csv", "--dry-run") == "nun: top: 5 → 9\n1 card would change. This was a dry run.\n"
    assert "Nothing to publish" in catalog("publish")
    catalog("import", "nun.csv")
    assert "nun,Монахиня,Nun,humans,starter,5," in catalog("export", "-")
    assert "nun,Монахиня,Nun,humans,starter,9," in catalog("export", "-", "--draft")
    catalog("publish", "--note", "Stronger")
    assert read_draft().live[0].top == 9
    catalog("rollback")
    assert (read_draft().live_version, read_draft().live[0].top, drafted("nun").top) == (3, 5, 5)


@pytest.mark.parametrize("name", ["cards.csv", "cards.XLSX"])
def test_an_export_imports_as_no_change(catalog, name):
    catalog("export", name)

    assert catalog("import", name) == "No changes.\n"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["import", "bad.csv"], r"^.*2 problems: Row 3, column B \(top\).* \| Row 4, column A \(code\).*$"),
        (["import", "."], "Cannot read .: Is a directory"),
        (["export", "nowhere/cards.csv"], "Cannot write nowhere/cards.csv"),
        (["export", "cards.pdf"], "must end in .csv or .xlsx"),
        (["publish", "--note", "x" * 201], "limit of 200"),
        (["rollback"], "no earlier release"),
        (["import", "bad.csv", "--set", "winter"], "There is no set “winter”. The sets are: base."),
        (["publish", "--set", "winter"], "There is no set “winter”"),
        (["add-set", "Зима", "--name-ru", " "], "2 problems: A code has .* Russian name: This field cannot be blank"),
        (["change-set", "base", "--price", "1", "--order", "2"], "always comes first"),
        (["change-set", "base", "--on-sale-from", "soon"], "neither `now` nor a time"),
        (["change-set", "base", "--on-sale-from", "9999-12-31T23:59Z"], "year must be from 1970 to 9998"),
        (["delete-set", "base"], "A released set cannot be deleted"),
    ],
)
def test_a_failure_says_why_and_changes_nothing(catalog, tmp_path, arguments, reason):
    (tmp_path / "bad.csv").write_text("code,top\nnun,9\nzombie,11\ndragon,1")
    before = everything_stored()

    with pytest.raises(CommandError, match=reason):
        catalog(*arguments)

    assert everything_stored() == before


def test_a_set_is_made_filled_and_released(catalog, tmp_path):
    (tmp_path / "winter.csv").write_bytes(write_csv(expansion_cards("winter")))
    (tmp_path / "winter_0.png").write_bytes(picture().read())
    base = catalog("export", "-")

    catalog("add-set", "winter", "--name-ru", "Зима", "--price", "60")
    assert catalog("import", "winter.csv", "--set", "winter").endswith("after `catalog publish --set winter`.\n")
    catalog("upload", "winter_0.png", "--set", "winter")

    assert catalog("publish").splitlines() == [
        "Nothing to publish: the draft is the same as release 1.",
        "Still in preparation: winter. To release a set, add --set CODE.",
    ]
    assert catalog("export", "-", "--set", "winter") == (tmp_path / "winter.csv").read_bytes().decode()
    assert catalog("publish", "--set", "winter") == "Release 2 is live.\n"
    assert "Nothing to publish" in catalog("publish", "--set", "winter")
    assert "never withdrawn" in catalog("rollback")
    assert (catalog("export", "-"), bool(read_draft("winter").live[0].art)) == (base, True)
    assert catalog("sets").splitlines()[1] == "winter: Зима; cards: 10, booster price: 60; on sale, none sold yet"


def test_an_import_that_forgot_its_set_is_reminded_of_the_option(catalog, tmp_path):
    (tmp_path / "winter.csv").write_bytes(write_csv(expansion_cards("winter")))
    with pytest.raises(CommandError, match=r"^The draft does not have these cards"):
        catalog("import", "winter.csv")

    catalog("add-set", "winter", "--name-ru", "Зима")

    with pytest.raises(CommandError, match=r"^The file was read as the base set; .* --set CODE\. The draft does not"):
        catalog("import", "winter.csv")


def test_replacing_one_set_leaves_the_others(catalog, tmp_path):
    winter = release_set("winter")
    (tmp_path / "own.csv").write_bytes(owners_sheet())

    catalog("import", "own.csv", "--replace")

    assert (len(read_draft().changes), read_draft("winter").cards) == (192, winter)


def test_the_shop_is_kept_shut_and_opened_again(catalog, tmp_path):
    (tmp_path / "booster.png").write_bytes(picture().read())

    shut = catalog("change-set", "base", "--on-sale-from", "2200-01-02T03:00+03:00", "--price", "80")
    opened = catalog("change-set", "base", "--on-sale-from", "now", "--picture", "booster.png")

    assert shut == "base: Base set; cards: 96, booster price: 80; on sale from 2 January 2200, 00:00\n"
    assert opened.endswith("80; on sale, none sold yet\n")
    assert (Economy.current().booster_price, bool(CardSet.objects.get().art)) == (80, True)


def test_a_deleted_set_frees_its_place_under_the_limit(catalog):
    CardSet.objects.bulk_create(CardSet(code=f"s{number}", price=1, position=1) for number in range(MAX_EXPANSIONS))
    with pytest.raises(CommandError, match="can have 40 sets"):
        catalog("add-set", "winter", "--name-ru", "Зима")

    catalog("delete-set", "s0")

    assert "in preparation" in catalog("add-set", "winter", "--name-ru", "Зима")
