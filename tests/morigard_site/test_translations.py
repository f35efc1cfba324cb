import polib
import pytest

from tests.support.sites import ROOT

CATALOGS = sorted(
    path
    for package in ("morigard_site", "matches", "boosters", "collection")
    for path in (ROOT / package).rglob("*.po")
)


@pytest.mark.parametrize("path", CATALOGS, ids=lambda path: str(path.relative_to(ROOT)))
def test_the_russian_is_complete_and_compiled(path):
    """`make messages` collects and compiles. CI checks that it finds nothing new."""
    source = polib.pofile(path)
    compiled = polib.mofile(path.with_suffix(".mo"))

    def texts(entries):
        return {(entry.msgctxt, entry.msgid): entry.msgstr or list(entry.msgstr_plural.values()) for entry in entries}

    assert [entry.msgid for entry in source if not entry.translated()] == []
    assert texts(compiled) == texts(source)
