from django import template

from duels import playing, progress
from duels.rivals import BY_KEY, Rival
from games.web import players

register = template.Library()

register.simple_tag(playing.lesson, name="duel_lesson")


@register.simple_tag(takes_context=True)
def own_card_back(context: template.Context) -> str:
    rival = BY_KEY.get(progress.of(players.player_id(context["request"].session)).card_back)
    return rival.card_back if rival else ""


@register.simple_tag
def rival_named(key: str) -> Rival:
    return BY_KEY[key]
