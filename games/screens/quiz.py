"""True or lie?, on a phone or the TV. A question's cards and votes are drawn only once its vote has closed."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models.quiz import Quiz
from games.room.quiz import seconds_for
from games.room.scene import Scene, Viewer
from games.room.snapshot import MemberSnapshot
from games.rules import calling
from games.screens import awards, faces
from games.screens.parts import EMPTY, Part, part
from games.text import names, words


def draw(now: Scene, viewer: Viewer) -> Part:
    quiz = now.quiz
    if not quiz or quiz.stage in ("waiting", "over"):
        return EMPTY
    may_skip = now.may_keep_things_moving(viewer.member)
    if quiz.stage == "awards":
        given = awards.of(now, quiz)
        return part("awards", awards=given, may_skip=may_skip) if given else EMPTY
    assert now.table
    assert now.room
    play, member = quiz.question.play, viewer.member
    people = now.room.on_device(member.player) if member else ()
    me, face = people[0].id if len(people) == 1 else None, faces.of_seat(now.table.seats[play.seat])
    is_mine = me is not None and me == quiz.question.member
    claimed = (
        _("You said %(claim)s, and nobody called.") if is_mine else _("%(name)s said %(claim)s, and nobody called.")
    )
    facts = {
        "number": quiz.number,
        "questions": len(quiz.questions),
        "face": face,
        "mood": play.gesture,
        "claimed": claimed % {"name": names.in_sentence(face.name), "claim": words.claim(play.count, play.claim)},
        "may_skip": may_skip,
    }
    if quiz.stage == "answer":
        cards = tuple((card, calling.is_true(now.table.state.options, card, play.claim)) for card in play.cards)
        return part("quiz", **facts, cards=cards, lie=quiz.question.lie, said=_how_it_went(now, quiz, me))
    assert quiz.until
    voters, seconds = (
        [one for one in now.room.members if one in people and quiz.may_vote(one.id)],
        seconds_for(quiz, "voting"),
    )
    return part(
        "quiz",
        **facts,
        backs=play.count,
        voters=tuple((one.id, faces.of_member(one), quiz.question.votes.get(one.id)) for one in voters),
        is_shared=len(people) > 1,
        said="" if voters else _why_no_vote(quiz, people),
        seconds=seconds,
        gone=max(0, seconds - round((quiz.until - timezone.now()).total_seconds())),
    )


def said(drawn: Part) -> Part | None:
    """The question or its answer again, for screen readers."""
    if drawn.template != "quiz":
        return None
    assert not isinstance(drawn.facts, str)
    facts = dict(drawn.facts)
    opening = (_("Lie!") if facts["lie"] else _("True!"),) if "lie" in facts else (_("True or lie?"), facts["claimed"])
    return part("next", next=" ".join(map(str, (*opening, facts["said"]))).strip(), yours=False)


def _why_no_vote(quiz: Quiz, people: tuple[MemberSnapshot, ...]) -> str:
    if not people:
        return _("Vote on your phone.")
    if [one.id for one in people] == [quiz.question.member]:
        return _("Keep a straight face while the others vote.")
    return _("You have seen the hands, so you sit this one out.")


def _how_it_went(now: Scene, quiz: Quiz, me: int | None) -> str:
    assert now.room
    question = quiz.question
    if me in question.votes:
        return _("You were right!") if question.votes[me] == question.lie else _("You were fooled.")
    right = [member for member in now.room.members if question.votes.get(member.id) == question.lie and member.name]
    if right:
        return _("Not fooled: %(names)s.") % {"names": words.listed([names.in_sentence(one.name) for one in right])}
    return _("That fooled everyone who voted.") if question.votes else ""
