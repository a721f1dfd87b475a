import polib
import pytest
from django.utils.translation import trans_real

from server import catalogs, translating
from tests.servers import need


def catalog(*entries, forms="nplurals=2; plural=(n != 1);"):
    made = polib.POFile()
    made.metadata = {"Content-Type": "text/plain; charset=UTF-8", "Plural-Forms": forms}
    made.extend(polib.POEntry(**entry) for entry in entries)
    return made


WINS = {"msgid": "<b>%(name)s</b> wins!"}
CARDS = {"msgid": "%(count)d card", "msgid_plural": "%(count)d cards"}
GOOD = WINS | {"msgstr": "¡Gana <b>%(name)s</b>!"}, CARDS | {"msgstr_plural": {0: "una carta", 1: "%(count)d cartas"}}


def test_every_language_has_every_message_and_no_other():
    need("xgettext", "sudo apt install gettext (Debian), or brew install gettext (macOS)")
    source = translating.extract()
    assert len(source) > 1000
    for path in translating.files():
        assert list(translating.faults(polib.pofile(path), source)) == [], "run: bin/run translations"


@pytest.mark.parametrize(
    ("entries", "fault"),
    [
        (GOOD, None),
        (GOOD[:1], "missing"),
        ((WINS, GOOD[1]), "missing"),
        ((GOOD[0], CARDS | {"msgstr_plural": {0: "una carta"}}), "missing"),
        ((GOOD[0] | {"flags": ["fuzzy"]}, GOOD[1]), "fuzzy"),
        ((*GOOD, {"msgid": "Gone", "msgstr": "Ido"}), "stale"),
        ((WINS | {"msgstr": "¡Gana <b></b>!"}, GOOD[1]), "placeholders differ"),
        ((WINS | {"msgstr": "¡Gana <b>%(name)s</b> al 100%!"}, GOOD[1]), "placeholders differ"),
        ((GOOD[0], CARDS | {"msgstr_plural": {0: "una carta", 1: "cartas"}}), "placeholders differ"),
        ((WINS | {"msgstr": '¡"Gana" <b>%(name)s</b>!'}, GOOD[1]), "markup differs"),
    ],
)
def test_each_kind_of_fault_is_noticed(entries, fault):
    found = translating.faults(catalog(*entries), catalog(WINS, CARDS))
    assert [one.partition(":")[0] for one in found] == ([fault] if fault else [])


def test_a_further_language_is_one_file_even_with_three_plural_forms(tmp_path, monkeypatch, settings):
    monkeypatch.setenv("PATH", "")  # so no gettext program can help
    polish = "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);"
    forms = {0: "%(count)d karta", 1: "%(count)d karty", 2: "%(count)d kart"}
    catalog(CARDS | {"msgstr_plural": forms}, forms=polish).save(str(tmp_path / "pl.po"))
    catalogs.compile_all(tmp_path, tmp_path / "locale")
    settings.LOCALE_PATHS = [tmp_path / "locale"]
    loaded = trans_real.DjangoTranslation("pl")
    said = [loaded.ngettext(*CARDS.values(), count) % {"count": count} for count in (1, 3, 5, 22)]
    assert said == ["1 karta", "3 karty", "5 kart", "22 karty"]
