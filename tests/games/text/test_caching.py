from django.utils import translation

from games.text import caching


def test_each_asker_keeps_only_its_latest_answer_in_each_language():
    worked_out = []

    @caching.latest_by_language(8)
    def shout(asker, times):
        worked_out.append((asker, times))
        return caching.gettext("Cheat!") * times

    assert [shout("ann", 1), shout("bob", 2), shout("ann", 1)] == ["Cheat!", "Cheat!Cheat!", "Cheat!"]
    with translation.override("de"):
        assert shout("ann", 1) == "Gelogen!"
    assert [shout("ann", 2), shout("ann", 1)] == ["Cheat!Cheat!", "Cheat!"]
    assert worked_out == [("ann", 1), ("bob", 2), ("ann", 1), ("ann", 2), ("ann", 1)]
