import pytest
from django.utils.html import strip_tags

from games import rules
from games.screens import middle, showdown, tv_lesson, tv_middle
from games.screens.faces import Face
from games.screens.parts import EMPTY
from games.text.narration import Narrator
from tests.positions import after, call, let_go, play, position

NAMES = ("Ann", "Bob", "Cat")
NARRATOR = Narrator(NAMES, None)


def staged(cards, pile="", speed="normal"):
    state = after(position("AS AH AD AC 5S 6S", "2C", "3C", pile=pile), play(0, cards, "A"), call(1), let_go(2))
    return dict(showdown.draw(rules.view(state, None), NARRATOR, list(map(Face, NAMES)), speed).facts)


def test_a_showdowns_rhythm_is_the_same_for_a_lie_as_for_the_truth(settings):
    settings.TABLE_PACE = 1
    lie, truth = staged("5S AS AH"), staged("AD AS AH")
    assert [true for _, true, _ in lie["cards"]] == [True, True, False]
    assert [at for *_, at in lie["cards"]] == [at for *_, at in truth["cards"]] == [600, 1050, 1750]
    assert lie["known"] == truth["known"] == 2100


@pytest.mark.parametrize(
    ("pile", "speed", "length"), [(0, "normal", 3400), (0, "fast", 1700), (6, "normal", 4200), (16, "slow", 5000)]
)
def test_a_bigger_pile_takes_longer(settings, pile, speed, length):
    settings.TABLE_PACE = 1
    facts = staged("AS AH AD AC", "KS " * pile, speed)
    assert facts["known"] < facts["length"] == length


def coming(state):
    view = rules.view(state, None)
    return tv_middle.draw(view, NAMES, middle.draw(view, NARRATOR, dict.fromkeys(range(3), (0, 0))))["coming"]


def test_the_tv_shows_the_turns_to_come_unless_the_game_may_end():
    dealt = position("QS 2S", "2C", "3C", plays=11)
    for state in (dealt, after(dealt, play(0, "QS", "Q"))):
        assert dict(coming(state).facts)["turns"] == (("K", "Bob"), ("A", "Cat"), ("2", "Ann"))
    assert coming(after(dealt, play(0, "QS 2S", "Q"))) == EMPTY


def test_each_game_has_a_lesson_of_its_own():
    lessons = {game: strip_tags(tv_lesson.draw(game).html) for game in rules.GAMES}
    assert len(set(lessons.values())) == len(lessons)
    assert [game for game, lesson in lessons.items() if "Cheat!" not in lesson] == ["palace"]
