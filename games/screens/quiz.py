"""True or lie?, on a phone or the TV. A question's cards and votes are drawn only once its vote has closed."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models.quiz import Quiz
from games.room.quiz import SECONDS
from games.room.scene import Scene, Viewer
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
    me, face = member.id if member else None, faces.of_seat(now.table.seats[play.seat])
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
    return part(
        "quiz",
        **facts,
        backs=play.count,
        may_vote=me is not None and quiz.may_vote(me),
        voted=None if me is None else quiz.question.votes.get(me),
        said=_what_to_do(quiz, me),
        seconds=SECONDS["voting"],
        gone=max(0, SECONDS["voting"] - round((quiz.until - timezone.now()).total_seconds())),
    )


def said(drawn: Part) -> Part | None:
    """The question or its answer again, for screen readers."""
    if drawn.template != "quiz":
        return None
    assert not isinstance(drawn.facts, str)
    facts = dict(drawn.facts)
    opening = (_("Lie!") if facts["lie"] else _("True!"),) if "lie" in facts else (_("True or lie?"), facts["claimed"])
    return part("next", next=" ".join(map(str, (*opening, facts["said"]))).strip(), yours=False)


def _what_to_do(quiz: Quiz, me: int | None) -> str:
    if me is None:
        return _("Vote on your phone.")
    if me == quiz.question.member:
        return _("Keep a straight face while the others vote.")
    return _("You have seen the hands, so you sit this one out.") if me in quiz.looked else ""


def _how_it_went(now: Scene, quiz: Quiz, me: int | None) -> str:
    assert now.room
    question = quiz.question
    if me in question.votes:
        return _("You were right!") if question.votes[me] == question.lie else _("You were fooled.")
    right = [member for member in now.room.members if question.votes.get(member.id) == question.lie and member.name]
    if right:
        return _("Not fooled: %(names)s.") % {"names": words.listed([names.in_sentence(one.name) for one in right])}
    return _("That fooled everyone who voted.") if question.votes else ""
