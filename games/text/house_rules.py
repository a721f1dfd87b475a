"""The games and their options, in a player's words."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games import rules
from games.rules import handling, magic, places
from games.rules.cards import JOKER, Rank
from games.rules.options import Power
from games.text import words

# Each option's title in a form, and the label of each value that is not a plain number.
CHOICES: dict[str, tuple[object, dict[object, object]]] = {
    "calls": (
        gettext_lazy("Calls"),
        {"sealed": gettext_lazy("Everyone decides"), "shout": gettext_lazy("First shout")},
    ),
    "play_on": (
        gettext_lazy("When someone goes out"),
        {False: gettext_lazy("They win"), True: gettext_lazy("Play on")},
    ),
    "draw": (gettext_lazy("Drawing"), {True: gettext_lazy("Back up to three"), False: gettext_lazy("None")}),
    "pick_up_freely": (
        gettext_lazy("Picking up"),
        {False: gettext_lazy("Only when stuck"), True: gettext_lazy("Any time")},
    ),
    "wild_jokers": (gettext_lazy("Jokers"), {False: gettext_lazy("Left out"), True: gettext_lazy("Wild")}),
    "packs": (
        gettext_lazy("Packs"),
        {None: gettext_lazy("As needed"), 1: gettext_lazy("One pack"), 2: gettext_lazy("Two packs")},
    ),
    "hand": (gettext_lazy("Cards each"), {None: gettext_lazy("The usual deal"), "all": gettext_lazy("Whole pack")}),
    "down": (gettext_lazy("Face-down cards"), {}),
    "low_stops_burn": (
        gettext_lazy("When you must go lower, a Burn card"),
        {False: gettext_lazy("Still goes"), True: gettext_lazy("Must be lower too")},
    ),
    "skips_add_up": (
        gettext_lazy("Two Skip cards played together"),
        {False: gettext_lazy("Skip one player"), True: gettext_lazy("Skip two players")},
    ),
    "fours_see_through": (
        gettext_lazy("A See-through card among four of a kind"),
        {False: gettext_lazy("Spoils them"), True: gettext_lazy("Is ignored")},
    ),
    "jump_in": (
        gettext_lazy("Finishing four of a kind"),
        {False: gettext_lazy("Only on your turn"), True: gettext_lazy("Anyone can jump in")},
    ),
    "add_drawn": (
        gettext_lazy("Drawing the rank that you just played"),
        {False: gettext_lazy("You keep it"), True: gettext_lazy("You can add it")},
    ),
    "hand_with_up": (
        gettext_lazy("Face-up cards that match the last of your hand"),
        {False: gettext_lazy("Wait a turn"), True: gettext_lazy("Go with it")},
    ),
    "chance_stock": (
        gettext_lazy("The stock’s top card"),
        {False: gettext_lazy("Is only drawn"), True: gettext_lazy("Can be chanced")},
    ),
}
PUB_SENTENCES = {
    "jump_in": gettext_lazy("Anyone can jump in out of turn to finish four of a kind."),
    "add_drawn": gettext_lazy("If you draw the rank that you just played, you can add it before anyone else moves."),
    "hand_with_up": gettext_lazy(
        "Once the stock is gone, face-up cards can go with the last of your hand, if they match."
    ),
    "chance_stock": gettext_lazy(
        "On your turn you can chance the stock’s top card. If it does not go, you take it with the pile."
    ),
}

# In a game with magic, Jokers that are not wild may have a power instead.
MAGIC_JOKERS: dict[object, object] = {False: gettext_lazy("As set above"), True: gettext_lazy("Wild, with no power")}


def game_name(game: str) -> str:
    return _(rules.GAMES[game].NAME)


def blurb(game: str) -> str:
    return _(rules.GAMES[game].BLURB)


def way_name(game: str, options: rules.Options, seats: int) -> str:
    """The name of the way to play that deals the same game as these rules at this table, if there is one."""
    ways = [(way.name, rules.options_for(game, way.chosen)) for way in rules.GAMES[game].WAYS.values()]
    dealt = rules.as_dealt(game, seats, options)
    # Where two ways deal alike, as Up-Down's do for two players, the later one is what is really played.
    alike = [name for name, its in reversed(ways) if rules.as_dealt(game, seats, its) == dealt]
    return _(alike[0]) if alike else _("House rules")


def sentences(game: str, options: rules.Options, seats: int = 0) -> list[str]:
    """The rules, apart from each card's power. Without `seats`, only what is true at a table of any size."""
    traits = rules.GAMES[game].TRAITS
    options = rules.as_dealt(game, seats, options) if seats else options
    said = []
    if traits.has_calls and options.calls == "sealed":
        said.append(_("Everyone decides, in secret, whether to call."))
    elif traits.has_calls:
        said.append(_("The first shout counts, until the next player covers the play."))
    said.append(_("Play goes on, for places.") if options.play_on and seats != 2 else _("The first player out wins."))
    said += _deal(game, options, seats)
    if options.wild_jokers:
        said.append(_("Jokers are wild: true to any claim."))
    if seats and (limit := places.play_limit(traits, seats)) != places.STALEMATE_PLAYS:
        said.append(_("After %(limit)d plays, whoever has fewer cards wins.") % {"limit": limit})
    return said + finer_magic(options) + pub_rules(options)


def pub_rules(options: rules.Options) -> list[str]:
    return [str(sentence) for name, sentence in PUB_SENTENCES.items() if getattr(options, name)]


def _deal(game: str, options: rules.Options, seats: int) -> list[str]:
    taken, said = rules.GAMES[game].OPTIONS, []
    if options.packs == 2:
        said.append(_("Two packs."))
    elif options.packs == 1 and not seats:
        said.append(_("One pack."))
    if "hand" in taken and isinstance(options.hand, int):
        said.append(_("%(count)d cards each.") % {"count": options.hand})
    elif "hand" in taken and options.hand == "all":
        if seats == 2:
            said.append(_("You each get a third of the cards, and the rest stay out of the game."))
        else:
            said.append(
                _("All the cards are dealt.") if seats else _("All the cards are dealt, or a third each for two.")
            )
    if "draw" in taken:
        draws = handling.draws(rules.GAMES[game].TRAITS, options)
        said.append(_("Draw back up to three cards.") if draws else _("Nobody draws."))
    if "pick_up_freely" in taken:
        freely = options.pick_up_freely
        said.append(_("You may pick up whenever you like.") if freely else _("Pick up only when nothing goes."))
    if "down" in taken:
        wording = ngettext("%(count)d card face down each.", "%(count)d cards face down each.", options.down)
        said.append(wording % {"count": options.down})
    return said


def finer_magic(options: rules.Options) -> list[str]:
    """Only the rules that these magic cards can bring into play."""
    powers, said = magic.powers(options), []
    burns = any(power == "burn" and rank != JOKER for rank, power in powers.items())
    if options.low_stops_burn and burns and {"low", "low_beneath"} & {*powers.values()}:
        if powers.get(JOKER) == "burn":
            said.append(_("When you must go lower, a Burn card must be lower too, unless it is a Joker."))
        else:
            said.append(_("When you must go lower, a Burn card must be lower too."))
    if options.skips_add_up and "skip" in powers.values():
        said.append(_("Each Skip card in a play skips one more player."))
    if options.fours_see_through and "invisible" in powers.values():
        said.append(_("A See-through card does not spoil four of a kind."))
    return said


def powers(options: rules.Options) -> list[tuple[str, str, str]]:
    """A card of each magic rank, its power, and what that does."""
    return [
        ("X1" if rank == JOKER else f"{rank}S", power, _effect(options, rank, power))
        for rank, power in magic.powers(options).items()
    ]


def _effect(options: rules.Options, rank: Rank, power: Power) -> str:
    effect = str(words.POWERS[power][1])
    return _("%(effect)s (played in order)") % {"effect": effect} if rank in options.in_order else effect
