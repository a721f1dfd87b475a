"""Pub rules at a real table: races, the bots' timing, and what each screen shows."""

import re
from html import unescape

import pytest
from django.test import Client
from django.utils import timezone
from msgspec.structs import replace

from bots.tasks import take_turns
from games import rules
from games.models import Table
from games.rules.events import Jumped
from tests.positions import add, palace, pick_up, play
from tests.tables import fresh, open_solo, rig, send, shown

PUB = dict.fromkeys(("jump_in", "add_drawn", "hand_with_up", "chance_stock"), True)


def jump(client, table, cards, step):
    return unescape(send(client, table, "jump", cards, step=step, claim=None).text)


def test_of_two_jumps_the_first_counts_and_the_other_keeps_their_cards(family):
    table = rig(family.table, palace("4S", "9H 9D KS", "9H 9D QS", "5D", pile="9C 9S", packs=2, **PUB))
    assert jump(family.cat, table, "9H 9D", 0) == ""
    assert "Someone was quicker, so you keep your cards." in jump(family.bob, table, "9H 9D", 0)
    assert "Too late" in send(family.ann, table, "pick_up", step=0, claim=None).text
    assert (fresh(table).state.hands[1], fresh(table).state.turn) == (("9H", "9D", "KS"), 2)
    assert "Cat jumped in with two 9s! You lose your turn." in shown(family.ann, table)


def test_a_late_jump_lands_on_the_pile_that_was_seen_and_on_no_other(family):
    dealt = palace("9S JS 4D", "5D 9D", "9H 9H 9C 9C KS", "6S", pile="9D", packs=2, **PUB)
    assert jump(family.cat, rig(family.table, dealt, play(0, "9S")), "9H 9H 9C", 0) == ""
    table = rig(family.table, dealt, play(0, "JS"), pick_up(1), play(2, "9C"))
    assert "Someone was quicker" in jump(family.cat, table, "9H 9H 9C", 0)
    assert jump(family.cat, table, "9H 9H 9C", 3) == ""


def test_only_the_seat_that_can_jump_is_shown_it(family):
    def screens(cats):
        table = rig(family.table, palace("4S", "5D", cats, "6S", pile="9C 9S", **PUB))
        Table.objects.update(version=0)
        return [shown(one, table, "poll/") for one in (family.ann, family.bob, family.cat)] + [
            shown(Client(), table, "tv/poll/")
        ]

    can, cannot = screens("9H 9D"), screens("KH QD")
    assert [one == other for one, other in zip(can, cannot, strict=True)] == [True, True, False, True]
    assert "Jump in with two 9s!" in can[2]


@pytest.mark.parametrize(("speed", "least"), [("fast", 1.5), ("normal", 3), ("slow", 8)])
def test_the_bots_leave_the_same_fair_moment_whoever_can_jump(db, client, settings, time_machine, speed, least):
    def alarms(own, monty):
        table = rig(solo, palace(own, "KD", "KH", monty, pile="9C 9S", turn=1, **PUB))
        Table.objects.update(seed="Monty notices")
        start, times = table.asked_at, []
        while not (table := fresh(table)).move_count:
            times.append(round((table.due_at - start).total_seconds(), 2))
            time_machine.move_to(table.due_at, tick=False)
            take_turns(table.id)
        time_machine.move_to(start, tick=False)
        return times, table.moves.get().move.kind

    time_machine.move_to(timezone.now(), tick=False)
    settings.TABLE_PACE = 1
    solo = open_solo(client, game="palace", level="each", duke="easy", trixie="normal", monty="sharp")
    Table.objects.update(speed=speed)
    times, _duke_plays = nobody_can = alarms("4S 5S", "6H 6D")
    assert alarms("9H 9D", "6H 6D") == nobody_can
    assert (len(times), times[0] >= 0.9, times[-1] >= least) == (4, True, True)
    assert alarms("4S 5S", "9H 9D") == (times[:1], "jump")


def test_the_rules_box_the_lesson_and_the_tips_speak_of_a_rule_only_when_it_is_on(db, client):
    def words(way):
        table = open_solo(client, game="palace", palace_way=way)
        table = rig(
            table, replace(palace("4S 4D 4C", "KD", "KH", "KS", pile="9C", stock="5C", plays=8), options=table.options)
        )
        return shown(client, table), shown(client, table, "how-to-play/")

    for page in words("pub"):
        assert [said in page for said in ("jump in", "you can add it", "last of your hand", "chance the stock")] == [
            True
        ] * 4
    assert not re.search("jump in|add it|last of your hand|hance the stock", "".join(words("common")))
    assert {"chance", "jump", "add"} <= set(re.findall(r'data-tip="(\w+)"', words("pub")[0]))


def test_a_play_is_not_too_late_merely_because_a_card_was_added(family):
    dealt = palace("9S 4D 4C", "QD QH 5C", "KS", "6S", stock="9H 6C 6D 6H", **PUB)
    table = rig(family.table, dealt, play(0, "9S"), add(0, "9H"))
    assert "Too late" in send(family.bob, table, "play", "QD", step=0, claim=None).text
    assert send(family.bob, table, "play", "QD", step=1, claim=None).text == ""
    assert "Too late" in send(family.bob, table, "play", "QH", step=1, claim=None).text


@pytest.mark.parametrize("play_on", [False, True])
def test_a_jumper_who_goes_out_robs_nobody_who_plays_next(family, play_on):
    table = rig(family.table, palace("4S", "5D", "6S", "9H 9D", pile="9C 9S", play_on=play_on, **PUB))
    state, events = rules.apply(table.state, rules.Move(3, "jump", ("9H", "9D")))
    assert (state.out[0], [event.robbed for event in events if isinstance(event, Jumped)]) == (3, [3])
