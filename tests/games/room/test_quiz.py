"""True or lie?, after a family's game."""

from datetime import timedelta

import pytest
from django.utils import timezone
from msgspec.structs import replace

from games.room import quiz
from games.room.locking import changing_room
from games.tasks import sweep
from tests.positions import play, position
from tests.review.test_review import DEALT, GAME, STANDS
from tests.tables import act, arrive, finish, fresh, rig, room_of, shown


@pytest.fixture
def ended(family, django_capture_on_commit_callbacks):
    """Nobody called Ann's true Ace, Bob's false 2, or Ann's false pair of 5s. Dot is watching."""
    family.dot = arrive(family.table, "Dot", "watch")
    with django_capture_on_commit_callbacks(execute=True):
        rig(family.table, DEALT, *GAME)
    return family


def quiz_at(table):
    return room_of(table).quiz


def change(table, **fields):
    with changing_room(room_of(table).id) as room:
        room.quiz = replace(room.quiz, **fields)


def time_is_up(table):
    change(table, until=timezone.now() - timedelta(seconds=1))
    sweep()


def ask(table, *claims):
    """Opens the first vote, with the questions in this order."""
    by_claim = {question.play.claim: question for question in quiz_at(table).questions}
    change(table, questions=tuple(by_claim[claim] for claim in claims))
    time_is_up(table)


def test_it_mixes_the_lies_and_truths_that_nobody_called(ended):
    asked = {(question.play.cards, question.lie) for question in quiz_at(ended.table).questions}
    assert asked == {(("AS",), False), (("7C",), True), (("5S", "9H"), True)}
    assert "True or lie?" not in shown(ended.cat, ended.table)


def test_a_stand_ins_claim_is_not_put_in_a_persons_mouth(ended):
    table = fresh(ended.table)
    table.moves.filter(number=5).update(by_computer=True)  # Bob's 2
    quiz.begin(table.room_id, table)
    assert {question.play.claim for question in quiz_at(table).questions} == {"A", "5"}
    change(table, stage="awards")
    awards = shown(ended.cat, table).split('class="awards"')[1].split("</ol>")[0]
    assert "Ann" in awards
    assert "Bob" not in awards  # neither as a liar nor, having played nothing himself, as an honest soul


def test_big_truths_are_as_likely_to_be_asked_as_big_lies(family, monkeypatch):
    monkeypatch.setattr(quiz, "BIGGEST", 1)
    plays = [("AS", "A"), ("2C 2H", "2"), ("3D", "3"), ("JH", "4"), ("6S 9H", "5")]
    moves = [move for turn, said in enumerate(plays) for move in (play(turn % 4, *said), *STANDS[turn % 4])]
    table = rig(family.table, position("AS 6S 9H", "2C 2H KC", "3D KD", "JH KH"), *moves)
    quiz.begin(table.room_id, table)
    assert {(question.play.count, question.lie) for question in quiz_at(table).questions} == {(2, True), (2, False)}


def test_a_vote_that_nobody_may_take_part_in_is_not_waited_for(ended):
    for browser in (ended.ann, ended.cat, ended.dot):
        shown(browser, ended.table, "review/")
    ask(ended.table, "2", "A")
    assert quiz_at(ended.table).stage == "answer"
    time_is_up(ended.table)
    assert quiz_at(ended.table).stage == "voting"  # Bob has not looked


def test_a_game_without_both_goes_straight_to_the_awards(family, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        finish(family.table)
    time_is_up(family.table)
    assert "Honest soul" in shown(family.bob, family.table)


def test_everyone_but_its_player_votes_and_the_best_joins_the_awards(ended):
    table = ended.table
    ask(table, "2", "A")
    assert "Bob said one 2, and nobody called." in shown(ended.dot, table)
    assert "You said one 2" in shown(ended.bob, table)
    assert "sit this vote out" in act(ended.bob, table, "vote:0-lie")
    for browser, vote in ((ended.ann, "lie"), (ended.ann, "true"), (ended.cat, "true"), (ended.dot, "lie")):
        assert quiz_at(table).stage == "voting"
        assert act(browser, table, f"vote:0-{vote}") == ""
    assert "You were right!" in shown(ended.dot, table)
    assert "You were fooled." in shown(ended.ann, table)
    assert "Not fooled: Dot." in shown(ended.ann, table, "tv/poll/")
    assert "Too late" in act(ended.ann, table, "vote:0-lie")

    time_is_up(table)
    assert "Too late" in act(ended.cat, table, "vote:0-true")
    act(ended.dot, table, "vote:1-true")
    time_is_up(table)
    assert "Ace of spades" in shown(ended.cat, table)
    time_is_up(table)
    awards = shown(ended.cat, table).split("Best lie detector")[1]
    assert awards.index("Dot") < awards.index("Right in 2 votes")
    time_is_up(table)
    assert "Best lie detector" not in shown(ended.cat, table)
    assert room_of(table).wake_at is None


def test_no_screen_depends_on_an_answer_or_anothers_vote_before_the_vote_closes(ended, time_machine):
    def screens():
        pages = [shown(browser, ended.table, "poll/") for browser in (ended.cat, ended.dot)]
        return [page.split('id="layout"')[1] for page in pages] + [
            shown(ended.ann, ended.table, "tv/poll/").split('id="onward"')[1]
        ]

    time_machine.move_to(timezone.now(), tick=False)
    ask(ended.table, "2", "A")
    before, (lie, truth) = screens(), quiz_at(ended.table).questions
    other = replace(lie, play=replace(lie.play, cards=("2H",)), lie=False), replace(truth, lie=True)
    change(ended.table, questions=other)
    act(ended.ann, ended.table, "vote:0-lie")
    assert all("Bob said one 2" in screen for screen in before)
    assert screens() == before


@pytest.mark.parametrize("path", ["review/", "record.json", "/account/data.json"])
def test_whoever_opens_the_hands_has_no_more_votes(ended, path):
    address = path if path.startswith("/") else ended.table.get_absolute_url() + path
    assert ended.cat.get(address).status_code == 200
    ask(ended.table, "2")
    assert "You have seen the hands" in shown(ended.cat, ended.table)
    assert "sit this vote out" in act(ended.cat, ended.table, "vote:0-lie")


def test_the_host_can_skip_it_and_the_next_game_ends_it(ended, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    ask(ended.table, "2")
    assert "Only the host" in act(ended.bob, ended.table, "skip_quiz")
    assert "could not be read" in act(ended.cat, ended.table, "vote:0-maybe")
    assert act(ended.ann, ended.table, "skip_quiz") == act(ended.ann, ended.table, "skip_quiz") == ""
    assert "True or lie?" not in shown(ended.cat, ended.table)
    assert "Best liar" in shown(ended.cat, ended.table)
    time_machine.shift(2)
    assert act(ended.ann, ended.table, "skip_quiz") == ""
    assert "Best liar" not in shown(ended.cat, ended.table)

    change(ended.table, stage="voting", until=timezone.now() + timedelta(seconds=9))
    act(ended.ann, ended.table, "again")
    assert "True or lie?" not in shown(ended.cat, ended.table)
    assert "moved on" in act(ended.cat, ended.table, "vote:0-lie")
    assert room_of(ended.table).wake_at is None


def test_the_tvs_podium_makes_way_for_the_round(ended, client):
    assert 'class="podium' in client.get(f"/tv/{ended.code}/").text
    ask(ended.table, "2", "A")
    assert 'class="podium' not in client.get(f"/tv/{ended.code}/").text
