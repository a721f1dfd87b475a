import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct

from games import rules
from games.models import RuleSet
from games.rules import Refused
from games.rules.cards import ACE_HIGH, JOKER
from games.rules.options import ANY_TABLE
from games.rules.palace import PUB_RULES
from games.table import rule_sets
from games.text import house_rules, names, words
from games.text.characters import (
    CHARACTERS,
    LEVELS,
    STRENGTHS,
    USUAL_OPPONENTS,
    WITH_TELLS,
    Opponents,
    as_offered,
    levels_for,
    nearest_level,
)
from games.text.venues import VENUES
from games.views import option_text, rule_links

ONE_BY_ONE = "each"
MAGIC_TEXT = {"powers": r"^(\w:\w+( |$)){0,14}$", "in_order": r"^(\w( |$)){0,13}$"}
TABLE_SIZES = sorted({size for game in rules.GAMES.values() for size in game.SEATS})


def pick_one(
    choices: Iterable[tuple[object, object]], initial: object, label: str = "", radio: bool = True
) -> forms.Field:
    """A choice that falls back to `initial` when a post leaves it out."""
    return forms.TypedChoiceField(
        label=label,
        choices=[(str(value), text) for value, text in choices],
        initial=str(initial),
        empty_value=str(initial),
        required=False,
        widget=forms.RadioSelect if radio else forms.Select,
    )


class Choice(Struct, frozen=True):
    """A way to play, or a named set of rules."""

    key: str
    name: str
    sentence: str
    written: dict[str, str]
    seats: range | None = None  # the tables that it suits, if not all
    named: RuleSet | None = None
    link: str = ""

    @property
    def as_json(self) -> str:
        return json.dumps(self.written)


def way_key(named: RuleSet) -> str:
    return f"set-{named.id}" if named.id else "link"


class GameForm(forms.Form):
    """A game and its house rules. Every game's fields are in the form, and the chosen game's are read.

    The fields say what is played. On the page a way fills them in; in a post it fills in any that are left out.
    """

    rules_name = forms.CharField(required=False)

    options: rules.Options
    named: RuleSet | None = None

    def __init__(
        self,
        data: QueryDict | None = None,
        initial: dict[str, Any] | None = None,
        sets: Sequence[RuleSet] = (),
        origin: str = "",
        problem: str = "",
    ) -> None:
        sent = None if data is None else data.copy()
        self.sets, self.problem = sets, problem
        self.ways = {game: _ways(game, sets, origin) for game in rules.GAMES}
        if sent is not None:
            for game, ways in self.ways.items():
                way = next((way for way in ways if way.key == sent.get(f"{game}_way")), ways[0])
                for name, text in way.written.items():
                    sent.setdefault(f"{game}_{name}", text)
                    is_garbled = name in MAGIC_TEXT and not re.match(MAGIC_TEXT[name], str(sent[f"{game}_{name}"]))
                    if is_garbled and game != sent.get("game"):  # which must not hold up the game that was chosen
                        sent[f"{game}_{name}"] = text
        super().__init__(sent, initial=initial)
        self.fields["game"] = pick_one(((key, house_rules.game_name(key)) for key in rules.GAMES), rules.DEFAULT_GAME)
        for game, (usual, *_others) in self.ways.items():
            self.fields[f"{game}_way"] = forms.CharField(required=False, initial=usual.key, max_length=30)
            for name, text in usual.written.items():
                self.fields[f"{game}_{name}"] = _option_field(game, name, text)

    def games(self) -> list[tuple[object, str]]:
        return list(zip(self["game"], map(house_rules.blurb, rules.GAMES), strict=True))

    def panels(self) -> list[dict[str, object]]:
        return [
            {
                "game": game,
                "ways": ways,
                "way": self[f"{game}_way"].value(),
                "fields": [self[f"{game}_{name}"] for name in ways[0].written if name not in (*MAGIC_TEXT, *PUB_RULES)],
                "pub_fields": [self[f"{game}_{name}"] for name in ways[0].written if name in PUB_RULES],
                "magic": [self[f"{game}_{name}"] for name in ways[0].written if name in MAGIC_TEXT],
            }
            for game, ways in self.ways.items()
        ]

    def magic_row(self) -> list[str]:
        return ["X1" if rank == JOKER else rank + "SHCD"[place % 4] for place, rank in enumerate(ACE_HIGH + JOKER)]

    def powers(self) -> list[tuple[str, str, str]]:
        return [(power, str(name), str(effect)) for power, (name, effect) in words.POWERS.items()]

    def problems(self) -> list[object]:
        return [self.problem] if self.problem else list(self.non_field_errors())

    def entered(self) -> dict[str, Any]:
        return {field.name: field.data for field in self if field.data is not None}

    def seat_count(self) -> int | None:
        return None

    def levels(self) -> Iterable[str]:
        return ()

    def clean(self) -> None:
        if self.errors:
            raise forms.ValidationError(_("Some of those choices could not be read. Check them and try again."))
        game = self.cleaned_data["game"]
        try:
            written = {name: self.cleaned_data[f"{game}_{name}"] for name in rules.GAMES[game].OPTIONS}
            self.options = option_text.read(game, written)
            rules.check_seats(game, self.seat_count() or rules.GAMES[game].SEATS[0], self.options)
            for level in set(map(as_offered, self.levels())).difference(levels_for(game)):
                if level == WITH_TELLS:
                    wording = _("Nobody lies in %(game)s, so nobody has a tell. Choose another level.")
                    raise Refused(wording % {"game": house_rules.game_name(game)})
                if level not in STRENGTHS:
                    wording = _("Nobody plays %(game)s in character. Choose another level.")
                    raise Refused(wording % {"game": house_rules.game_name(game)})
                wording = _("%(level)s does not play %(game)s. Choose another level.")
                raise Refused(wording % {"level": LEVELS[level], "game": house_rules.game_name(game)})
            self.named = self._named(game)
        except Refused as refusal:
            raise forms.ValidationError(words.refusal(refusal)) from None

    def _named(self, game: str) -> RuleSet | None:
        """By the name that was typed, or else that of the chosen set, if its rules have not been changed."""
        if not (typed := self.cleaned_data["rules_name"]):
            chosen = (way.named for way in self.ways[game] if way.key == self.cleaned_data[f"{game}_way"])
            return next((named for named in chosen if named and named.options == self.options), None)
        try:
            name = names.clean(typed, rule_sets.LONGEST_NAME)
        except Refused:
            wording = _("Give the rules a name of 1 to %(most)d characters.")
            raise Refused(wording % {"most": rule_sets.LONGEST_NAME}) from None
        if name.casefold() in (_(way.name).casefold() for way in rules.GAMES[game].WAYS.values()):
            raise Refused(_("One of the ways to play has that name already. Choose another."))
        saved = [named for named in self.sets if named.id]
        same = [named.name for named in saved if named.game == game and named.name.casefold() == name.casefold()]
        if len(saved) >= rule_sets.MOST_SETS and not same:
            wording = _("You can keep %(most)d sets of rules. Forget one first, or play these without a name.")
            raise Refused(wording % {"most": rule_sets.MOST_SETS})
        return RuleSet(game=game, name=same[0] if same else name, options=self.options)


def _ways(game: str, sets: Sequence[RuleSet], origin: str) -> list[Choice]:
    ways = [
        Choice(
            key,
            _(way.name),
            _(way.sentence),
            option_text.write(game, rules.options_for(game, way.chosen)),
            None if way.seats == ANY_TABLE else way.seats,
        )
        for key, way in rules.GAMES[game].WAYS.items()
    ]
    for named in sets:
        if named.game == game:
            sentence = _("Rules that you have kept.") if named.id else _("Rules from the link that you opened.")
            written, link = option_text.write(game, named.options), origin + rule_links.path(named)
            ways.append(Choice(way_key(named), named.name, sentence, written, named=named, link=link))
    return ways


def _option_field(game: str, name: str, usual: str) -> forms.Field:
    if name in MAGIC_TEXT:  # the row of cards writes these. Back would not restore a hidden input.
        widget = forms.TextInput({"hidden": True})
        return forms.RegexField(MAGIC_TEXT[name], required=False, initial=usual, strip=True, widget=widget)
    title = str(house_rules.CHOICES[name][0])
    has_magic_jokers = name == "wild_jokers" and rules.GAMES[game].TRAITS.has_magic
    choices = house_rules.MAGIC_JOKERS if has_magic_jokers else option_text.choices(name)
    return pick_one(choices.items(), usual, title, radio=name not in option_text.NUMBERS)


def as_chosen(game: str, options: rules.Options) -> dict[str, str]:
    """What the form would show for these rules."""
    return {f"{game}_{name}": text for name, text in option_text.write(game, options).items()} | {"game": game}


class NameField(forms.Field):
    def clean(self, value: str | None) -> str:
        try:
            return names.clean(value or "")
        except Refused as refusal:
            raise forms.ValidationError(words.refusal(refusal)) from None


class FamilyForm(GameForm):
    """It asks only for a name and a face. The rest starts as it was last time, or as a link says, until the lobby."""

    name = NameField()
    portrait = forms.Field(required=False)
    seats = pick_one(((size, size) for size in TABLE_SIZES), 4)
    level = pick_one(LEVELS.items(), "normal")

    def carried(self) -> list[tuple[str, object]]:
        """The hidden fields. Nobody can correct them here, so the seats and the level give way to the game."""
        game = self["game"].value() if self["game"].value() in rules.GAMES else rules.DEFAULT_GAME
        written = {name: self[f"{game}_{name}"].value() for name in rules.GAMES[game].OPTIONS}
        carried = {"game": game, **{f"{game}_{name}": self[f"{game}_{name}"].value() for name in ("way", *written)}}
        seats, level = self["seats"].value(), self["level"].value()
        if not self.is_bound:
            seats = min(int(seats), rules.seat_counts(game, option_text.read(game, written))[-1])
            level = nearest_level(level, game)
        return [
            (name, value) for name, value in (carried | {"seats": seats, "level": level}).items() if value is not None
        ]

    def seat_count(self) -> int:
        return int(self.cleaned_data["seats"])

    def levels(self) -> Iterable[str]:
        return [self.cleaned_data["level"]]

    def clean(self) -> None:
        if "name" not in self.errors:
            super().clean()


class NewGameForm(GameForm):
    opponents = forms.MultipleChoiceField(
        choices=list(CHARACTERS.items()),
        initial=list(USUAL_OPPONENTS),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    level = pick_one([*LEVELS.items(), (ONE_BY_ONE, gettext_lazy("One by one"))], "normal")
    venue = pick_one(
        ((venue.level, format_lazy("{}. {}", venue.number, venue.name)) for venue in VENUES), WITH_TELLS, radio=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for character, name in CHARACTERS.items():
            self.fields[character] = pick_one(LEVELS.items(), "normal", name)

    def own_levels(self) -> list[forms.BoundField]:
        return [self[character] for character in CHARACTERS]

    def seat_count(self) -> int:
        if not self.chosen_opponents():
            raise Refused(_("Pick at least one opponent."))
        return 1 + len(self.chosen_opponents())

    def levels(self) -> Iterable[str]:
        return self.chosen_opponents().values()

    def chosen_opponents(self) -> Opponents:
        level = self.cleaned_data["level"]
        picked = (character for character in CHARACTERS if character in self.cleaned_data["opponents"])
        levels = {character: self.cleaned_data[character] if level == ONE_BY_ONE else level for character in picked}
        return {
            character: self.cleaned_data["venue"] if own == WITH_TELLS else own for character, own in levels.items()
        }
