"""What a player does, and the prompt that says what they may do."""

from typing import Literal

from msgspec import Struct, field

from games.rules.cards import Cards, Rank

Kind = Literal["play", "call", "let_go"]


class Refused(Exception):
    """Something that cannot be done. The message is written for the player."""


class Move(Struct, frozen=True, omit_defaults=True):
    seat: int
    kind: Kind = field(name="move")
    cards: Cards = ()
    claim: Rank | None = None


class Prompt(Struct, frozen=True):
    """Every legal move of one seat. A play is one to `most` of `cards`, with one of `claims`."""

    kinds: tuple[Kind, ...] = ()
    cards: Cards = ()
    most: int = 0
    claims: tuple[Rank, ...] = ()


def check(prompt: Prompt, move: Move) -> None:
    if move.kind not in prompt.kinds:
        raise Refused(
            "It is not your turn to play." if move.kind == "play" else "There is nothing for you to answer just now."
        )
    if move.kind != "play":
        if move.cards or move.claim:
            raise Refused("An answer takes no cards.")
        return
    if not move.cards:
        raise Refused("Pick at least one card to play.")
    if len(set(move.cards)) < len(move.cards):
        raise Refused("Each card can be played only once.")
    if not set(move.cards) <= set(prompt.cards):
        raise Refused("You can only play cards that you hold.")
    if len(move.cards) > prompt.most:
        raise Refused(f"You can play at most {prompt.most} cards at a time.")
    if move.claim not in prompt.claims:
        raise Refused("That rank cannot be claimed now.")
