"""Setting tables up, and looking at them afterwards."""

from bots.tasks import take_turns
from games import rules
from games.changes import changing
from games.models import Table


def table_at(url):
    return Table.objects.get(id=url.split("/table/")[1].split("/")[0])


def fresh(table):
    return Table.objects.get(id=table.id)


def rig(table, state):
    with changing(table.id) as locked:
        locked.deal = locked.state = state
    return fresh(table)


def send(client, table, move, cards="", htmx=True, **fields):
    state = fresh(table).state
    form = {"step": state.step, "move": move, "cards": cards.split(), "claim": rules.view(state, None).due} | fields
    return client.post(f"{table.get_absolute_url()}move/", form, headers={"HX-Request": "true"} if htmx else {})


def let_bots_move(table):
    while fresh(table).due_at:
        take_turns(table.id)
    return fresh(table)
