"""Making circles through their pages."""

from django.test import Client

from circles.models import Circle
from daily.models import Attempt
from games.web.players import SESSION_KEY
from tests.deals import scored
from tests.forms import fill_in


def create(client, circle="The Aces", name="Ann"):
    answer = fill_in(client, "/circles/", circle=circle, name=name)
    return Circle.objects.get(id=answer.url.split("/")[2])


def join(circle, name, client=None):
    client = client or Client()
    client.answer = client.post(circle.invite_path, {"name": name})
    return client


def change(client, circle, do, /, **typed):
    answer = fill_in(client, f"{circle.get_absolute_url()}settings/", do=do, **typed)
    return client.get(answer.url) if answer.status_code == 302 else answer


def page(client, circle, query=""):
    return client.get(circle.get_absolute_url() + query)


def names(circle):
    return [member.name for member in circle.memberships.current()]


def points(client, circle, query=""):
    return {row.member.face.name: row.points for row in page(client, circle, query).context["week"].rows}


def player_of(client):
    return client.get("/circles/").wsgi_request.session[SESSION_KEY]


def give_score(client, deal, score, **fields):
    attempt = scored(deal, score, **fields)
    Attempt.objects.filter(id=attempt.id).update(player=player_of(client))
    return attempt
