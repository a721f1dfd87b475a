"""True or lie?, the round of votes that follows a family's game. Its room stores it until the next game."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from games.rules.events import Played

Stage = Literal["waiting", "voting", "answer", "awards", "over"]


class Question(Struct, frozen=True):
    play: Played  # with its cards, which only the answer may show
    lie: bool
    member: int | None  # who made it
    votes: dict[int, bool] = {}  # by member: whether they think it was a lie


class Quiz(Struct, frozen=True):
    address: str  # of its game
    questions: tuple[Question, ...]
    tallies: tuple[tuple[int, ...], ...]  # by seat, for the awards
    stage: Stage
    until: datetime | None  # when this stage ends
    number: int = 0  # of the question that is up
    looked: tuple[int, ...] = ()  # members who have opened the game's hands, and so vote no more
    extra_seconds: int = 0  # for each vote, as people who share a device vote one after another

    @property
    def question(self) -> Question:
        return self.questions[self.number]

    @property
    def has_secrets(self) -> bool:
        """Whether a vote is still to close."""
        return self.number + (self.stage == "answer") < len(self.questions) and self.stage not in ("awards", "over")

    def may_vote(self, member: int) -> bool:
        return self.stage == "voting" and member != self.question.member and member not in self.looked
