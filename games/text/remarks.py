"""What the characters make of the game. They are given only events that everyone has seen."""

from typing import Literal

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from games.rules.events import Burnt, Called, Events, Played, TookPile, WentOut

Occasion = Literal["caught_one", "was_honest", "was_caught", "called_wrong", "picked_up", "burnt", "big_claim", "out"]

PLEASED = ("caught_one", "was_honest", "burnt", "out")

LINES: dict[str, dict[Occasion, tuple[str, ...]]] = {
    "duke": {  # pompous
        # Translators: Duke, on catching a liar.
        "caught_one": (_("I smelt a rat, by Jove."), _("Most irregular!"), _("One does not fool a Duke.")),
        # Translators: Duke, on being wrongly called.
        "was_honest": (_("A gentleman never lies."), _("I shall expect an apology.")),
        # Translators: Duke, on being caught lying.
        "was_caught": (_("My monocle slipped."), _("Who put that there?"), _("A clerical error.")),
        # Translators: Duke, on calling wrongly.
        "called_wrong": (_("Harrumph."), _("I was merely testing you.")),
        # Translators: Duke, on picking up the pile.
        "picked_up": (_("I collect them, you know."), _("Outrageous.")),
        # Translators: Duke, on burning the pile.
        "burnt": (_("Splendid blaze."),),
        # Translators: Duke, on claiming many cards.
        "big_claim": (_("Make way, make way."), _("Count them if you dare.")),
        # Translators: Duke, on going out.
        "out": (_("Naturally."),),
    },
    "trixie": {  # mischievous
        # Translators: Trixie, on catching a liar.
        "caught_one": (_("Takes one to know one!"), _("Gotcha!"), _("Nice try, sneaky.")),
        # Translators: Trixie, on being wrongly called.
        "was_honest": (_("Who, me?"), _("I was good for once!")),
        # Translators: Trixie, on being caught lying.
        "was_caught": (_("Worth a shot!"), _("Oopsie."), _("You saw nothing.")),
        # Translators: Trixie, on calling wrongly.
        "called_wrong": (_("Ooh, you tricked me!"), _("But you looked so guilty!")),
        # Translators: Trixie, on picking up the pile.
        "picked_up": (_("More toys for me."), _("All part of the plan.")),
        # Translators: Trixie, on burning the pile.
        "burnt": (_("Whoosh!"),),
        # Translators: Trixie, on claiming many cards.
        "big_claim": (_("Would I fib to you?"), _("Cross my tail.")),
        # Translators: Trixie, on going out.
        "out": (_("Catch me if you can!"),),
    },
    "monty": {  # nervous and bookish
        # Translators: Monty, on catching a liar.
        "caught_one": (_("I did the sums."), _("Sorry, but I counted."), _("Oh! I was right.")),
        # Translators: Monty, on being wrongly called.
        "was_honest": (_("I did say so."), _("It is all in my notes.")),
        # Translators: Monty, on being caught lying.
        "was_caught": (_("Oh dear, oh dear."), _("I knew I would blush."), _("I feel quite faint.")),
        # Translators: Monty, on calling wrongly.
        "called_wrong": (_("I forgot to carry the one."), _("Terribly sorry.")),
        # Translators: Monty, on picking up the pile.
        "picked_up": (_("So much to sort."), _("Oh, my feathers.")),
        # Translators: Monty, on burning the pile.
        "burnt": (_("Is that safe?"),),
        # Translators: Monty, on claiming many cards.
        "big_claim": (_("Nobody panic."), _("I checked twice.")),
        # Translators: Monty, on going out.
        "out": (_("Did I do it?"),),
    },
    "goldie": {  # glamorous
        # Translators: Goldie, on catching a liar.
        "caught_one": (_("Darling, please."), _("I know a fake when I see one."), _("Purrfect.")),
        # Translators: Goldie, on being wrongly called.
        "was_honest": (_("As real as my pearls."), _("How could you doubt me?")),
        # Translators: Goldie, on being caught lying.
        "was_caught": (_("It is called acting."), _("How embarrassing."), _("Not my best side.")),
        # Translators: Goldie, on calling wrongly.
        "called_wrong": (_("Well, this is awkward."), _("These do not match my outfit.")),
        # Translators: Goldie, on picking up the pile.
        "picked_up": (_("I do love shopping."), _("Someone carry these.")),
        # Translators: Goldie, on burning the pile.
        "burnt": (_("Too hot, darling."),),
        # Translators: Goldie, on claiming many cards.
        "big_claim": (_("More is more."), _("Watch and admire.")),
        # Translators: Goldie, on going out.
        "out": (_("No autographs."),),
    },
    "sal": {  # unflappable
        # Translators: Sal, on catching a liar.
        "caught_one": (_("Seen it before, kid."), _("Read you like a menu."), _("Busted.")),
        # Translators: Sal, on being wrongly called.
        "was_honest": (_("Straight as they come."), _("Read ’em and weep.")),
        # Translators: Sal, on being caught lying.
        "was_caught": (_("Fair cop."), _("You got me."), _("Cost of doing business.")),
        # Translators: Sal, on calling wrongly.
        "called_wrong": (_("Huh. Respect."), _("Win some, lose some.")),
        # Translators: Sal, on picking up the pile.
        "picked_up": (_("I’ve held worse."), _("Finders keepers.")),
        # Translators: Sal, on burning the pile.
        "burnt": (_("Taking out the trash."),),
        # Translators: Sal, on claiming many cards.
        "big_claim": (_("Feeling lucky?"), _("Your move.")),
        # Translators: Sal, on going out.
        "out": (_("That’s me done."),),
    },
}


def occasions(latest: Events) -> dict[int, Occasion]:
    """What the latest turn meant for each seat that it touched."""
    found: dict[int, Occasion] = {}
    for event in latest:
        match event:
            case Played(openly=False) if event.count >= 3:
                found[event.seat] = "big_claim"
            case Called():
                found[event.seat] = "was_caught" if event.lie else "was_honest"
                found[event.caller] = "caught_one" if event.lie else "called_wrong"
            case TookPile() if event.pile_size >= 5:
                found[event.seat] = "picked_up"
            case Burnt():
                found[event.seat] = "burnt"
            case WentOut():
                found = {event.seat: "out"}
    return found


def mood(occasion: Occasion | None) -> str:
    return "" if occasion in (None, "big_claim") else "pleased" if occasion in PLEASED else "upset"


def line(character: str, occasion: Occasion, plays: int) -> str:
    lines = LINES[character][occasion]
    return gettext(lines[plays // 2 % len(lines)])
