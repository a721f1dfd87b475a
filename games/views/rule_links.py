"""The link to a set of rules. It holds the whole set, so it outlives its maker's data and stores nothing."""

import re
import zlib
from typing import Any

import msgspec
from django.urls import reverse
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from games import rules
from games.models import RuleSet
from games.table import rule_sets
from games.text import names

LONGEST = 3000
CHECK_DIGITS = 8


class Damaged(Exception):
    pass


def token(named: RuleSet) -> str:
    usual = rules.GAMES[named.game].OPTIONS
    chosen = rules.options_by_name(named.game, named.options)
    changes = {option: value for option, value in chosen.items() if value != usual[option]}
    body = urlsafe_base64_encode(msgspec.json.encode([named.game, named.name, changes]))
    return body + _check(body)


def path(named: RuleSet) -> str:
    return reverse("rule_set", args=[token(named)])


def read(typed: str) -> RuleSet:
    """The rest of the sentence that it was pasted in is ignored."""
    found = re.match(r"([\w-]*[^\W_])", typed, re.ASCII) if len(typed) <= LONGEST else None
    whole = found[1] if found else ""
    body = whole[:-CHECK_DIGITS]
    if whole != body + _check(body):
        raise Damaged
    try:
        game, name, changes = msgspec.json.decode(urlsafe_base64_decode(body), type=tuple[str, str, dict[str, Any]])
        if game not in rules.GAMES:
            raise Damaged
        options = rules.options_for(game, changes)
        rules.check_seats(game, rules.GAMES[game].SEATS[0], options)
        return RuleSet(game=game, name=names.clean(name, rule_sets.LONGEST_NAME), options=options)
    except (ValueError, RecursionError, msgspec.DecodeError, rules.Refused):
        raise Damaged from None


def _check(body: str) -> str:
    """A checksum, which shows up a link that was cut short or mistyped."""
    return f"{zlib.crc32(body.encode()):0{CHECK_DIGITS}x}"
