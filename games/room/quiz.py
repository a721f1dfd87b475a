"""True or lie? After a game, everyone votes on a few claims that nobody called, and then come the awards."""

from datetime import timedelta
from random import Random
from typing import Any
from uuid import UUID

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import astuple, replace

from games.models import Member, Room, Table
from games.models.quiz import Question, Quiz, Stage
from games.room import members, patience, scene
from games.room.locking import changing_room
from games.rules import Refused
from games.table import history
from games.table.play import game_finished

MOST_QUESTIONS = 4
BIGGEST = 6  # the lies are drawn from this many claims, and so are the truths
# The wait is long enough for a last showdown, and then the podium.
SECONDS: dict[Stage, int] = {"waiting": 11, "voting": 15, "answer": 5, "awards": 9}
SECONDS_A_VOTER = 3  # more, for each further person on one device
DOUBLE_TAP = timedelta(seconds=1)  # the awards' Skip comes up under the finger that skipped the votes


@receiver(game_finished)
def begin_after_commit(sender: object, table: Table, **signal: Any) -> None:
    """A room is locked before its table, so this cannot be part of the last move."""
    if room_id := table.room_id:
        transaction.on_commit(lambda: begin(room_id, table), robust=True)


def begin(room_id: str, table: Table) -> None:
    story = history.Story(table)
    if not any(turn.claim for turn in story.turns):
        return
    tallies = tuple(map(astuple, story.tallies))
    with changing_room(room_id) as room:
        if room.address == table.id:
            own = [turn for turn in story.turns if turn.move not in story.stand_ins]
            questions = _questions(table, own, {member.id for member in room.everyone if member.is_in})
            most_on_a_device = max((len(room.on_device(member.player_id)) for member in room.players), default=1)
            extra = SECONDS_A_VOTER * (most_on_a_device - 1)
            room.quiz = _at(Quiz(table.id, questions, tallies, "waiting", None, extra_seconds=extra), "waiting")


def _questions(table: Table, turns: list[history.Turn], members: set[int]) -> tuple[Question, ...]:
    """Lies and truths, in a number and order that nobody can tell. None, unless the game had both."""
    rng = Random(f"{table.seed}:quiz")
    plays = [turn.claim for turn in turns if turn.claim and not turn.call]
    rng.shuffle(plays)
    plays.sort(key=lambda play: -play.count)  # lies and truths alike, or a claim's size would give it away
    every = [
        Question(play, bool(history.false_cards(table.options, play)), table.seated[play.seat].member_id)
        for play in plays
    ]
    askable = [question for question in every if members - {question.member}]
    lies, truths = ([question for question in askable if question.lie == lie] for lie in (True, False))
    if not (lies and truths):
        return ()
    lies, truths = (rng.sample(kind[:BIGGEST], min(len(kind), BIGGEST)) for kind in (lies, truths))
    wanted = rng.randint(1, MOST_QUESTIONS - 1)
    picked = [*lies[:wanted], *truths, *lies[wanted:]][:MOST_QUESTIONS]
    return tuple(rng.sample(picked, len(picked)))


def vote(room: Room, actor: Member, detail: str) -> None:
    """`detail` is the question's number, the vote and the voter, as in "2-lie-7". It can change until it closes."""
    quiz, (number, choice, voter_id, *_rest) = room.current_quiz, f"{detail}--".split("-")
    actor = members.among(room.on_device(actor.player_id), voter_id) if voter_id else actor
    if choice not in ("true", "lie"):
        raise Refused(_("That could not be read. Reload the page and try again."))
    if not quiz or quiz.stage != "voting" or number != str(quiz.number):
        raise Refused(_("Too late: that vote has closed."))
    if not quiz.may_vote(actor.id):
        raise Refused(_("You know this answer, so you sit this vote out."))
    question = replace(quiz.question, votes=quiz.question.votes | {actor.id: choice == "lie"})
    questions = tuple(question if place == quiz.number else other for place, other in enumerate(quiz.questions))
    room.quiz = replace(quiz, questions=questions)
    move_on(room)


def skip(room: Room, actor: Member, _detail: str = "") -> None:
    if not scene.of(room).may_keep_things_moving(actor):
        raise Refused(_("Only the host can do that."))
    quiz = room.current_quiz
    if quiz and quiz.stage in ("voting", "answer"):
        room.quiz = _at(quiz, "awards")
    elif quiz and quiz.stage == "awards" and quiz.until:
        shown_at = quiz.until - timedelta(seconds=SECONDS["awards"])
        if patience.has_come(shown_at + DOUBLE_TAP):
            room.quiz = _at(quiz, "over")


def sit_out(player: UUID | None, address: str = "") -> None:
    """For someone who opens the hands of this game, or of all their games. That shows every answer."""
    rooms = Room.objects.filter(members__player__in=[player], wake_at__isnull=False, quiz__isnull=False)
    for room_id in sorted({*(rooms.filter(address=address) if address else rooms).values_list("id", flat=True)}):
        with changing_room(room_id) as room:
            quiz, theirs = room.current_quiz, {member.id for member in room.everyone if member.player_id == player}
            if quiz and quiz.has_secrets and not theirs.issubset(quiz.looked):
                room.quiz = replace(quiz, looked=tuple(theirs.union(quiz.looked)))
                move_on(room)


def move_on(room: Room) -> None:
    """To the next stage, if this one's time is up or everyone here has voted."""
    quiz = room.current_quiz
    if not quiz or not (patience.has_come(quiz.until) or _all_have_voted(room, quiz)):
        return
    if quiz.stage in ("voting", "awards"):
        room.quiz = _at(quiz, "answer" if quiz.stage == "voting" else "over")
    elif quiz.has_secrets:
        room.quiz = _at(replace(quiz, number=quiz.number + (quiz.stage == "answer")), "voting")
        move_on(room)  # there may be nobody to wait for
    else:
        room.quiz = _at(quiz, "awards")


def _all_have_voted(room: Room, quiz: Quiz) -> bool:
    if quiz.stage != "voting":
        return False
    voters, votes = [one for one in room.everyone if one.is_in and quiz.may_vote(one.id)], quiz.question.votes
    return not voters or (bool(votes) and all(voter.id in votes for voter in voters if voter.here_until))


def seconds_for(quiz: Quiz, stage: Stage) -> int:
    return SECONDS[stage] + (quiz.extra_seconds if stage == "voting" else 0)


def _at(quiz: Quiz, stage: Stage) -> Quiz:
    until = timezone.now() + timedelta(seconds=seconds_for(quiz, stage)) if stage in SECONDS else None
    return replace(quiz, stage=stage, until=until)
