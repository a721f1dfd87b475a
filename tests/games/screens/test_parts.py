from django.utils import translation

from games.screens.parts import Words, part


def bubble(speaker):
    return part("bubble", speaker=Words(speaker), count=2, rank="7").html


def test_words_stay_text_and_go_where_each_language_puts_them():
    assert "<span>&lt;b&gt;&amp;&#x27; says <strong>two 7s</strong></span>" in bubble("<b>&'")
    assert "<span>Ann says <strong>" in bubble("Ann")
    assert "<span>You say <strong>" in bubble("")
    with translation.override("de"):
        assert "<span>Ann sagt" in bubble("Ann")
