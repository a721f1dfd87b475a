"""How the computer's turns are sent and taken."""

from queue import Queue
from random import Random
from threading import Event

import pytest
from msgspec.structs import replace

from bots import memories
from bots.alarms import Alarms
from bots.sitting import Sitting, seated
from bots.strategies import Memory
from bots.tasks import take_turns
from games.models import Table
from games.table import locking
from tests.positions import play, position, random_game
from tests.tables import fresh, let_bots_move, open_solo, rig, send

HANDS = position("AS KS", "2C 5C", "3C 6C", "4C 8C")


def test_three_bots_answers_are_one_change(solo):
    before = rig(solo, HANDS, play(0, "AS", "A"))
    take_turns(solo.id)
    assert (fresh(solo).move_count, fresh(solo).version) == (before.move_count + 3, before.version + 1)


def test_a_bots_play_and_the_other_bots_answers_are_one_change_while_a_person_has_still_to_answer(solo):
    before = rig(solo, replace(HANDS, turn=1))
    take_turns(solo.id)
    assert (fresh(solo).version, fresh(solo).state.yet_to_answer) == (before.version + 1, (0,))


def test_kept_memories_give_the_same_game_and_see_each_event_once(client, solo, monkeypatch):
    sitting = Sitting(solo.deal)
    expected = [move for _, move in sitting.play(seated(["sharp", "normal", "normal", "normal"], solo.seed))][:120]
    seen, see = [], Memory.see
    monkeypatch.setattr(Memory, "see", lambda memory, event: seen.append(event) or see(memory, event))
    for move in expected:
        if move.seat == 0:
            let_bots_move(solo)
            send(client, solo, move.kind, " ".join(move.cards))
    saved = list(let_bots_move(solo).moves.all())
    assert [row.move for row in saved if row.move.cards][:25] == [move for move in expected if move.cards][:25]
    assert 0 < len(seen) <= 3 * sum(len(row.events) for row in saved)


def test_a_memory_of_moves_that_are_no_longer_saved_is_not_used(solo):
    def remembered(seed):
        game = [move or state for state, move, _ in random_game(Random(seed), 4, "cheat")][:30]
        table = locking.lock(rig(solo, *game).id)
        with memories.of(table, [1]) as sitting:
            return sitting.memories[1].counts, [len(hand) for hand in table.state.hands]

    for seed in (1, 2):  # as when a backup is restored under a running worker
        counts, true_counts = remembered(seed)
        assert counts == true_counts


def test_one_table_that_fails_does_not_stop_the_others_in_its_task(client, solo):
    other = rig(open_solo(client), HANDS, play(0, "AS", "A"))
    rig(solo, HANDS, play(0, "AS", "A")).seats.filter(number=1).update(level="nonsense")
    with pytest.raises(ExceptionGroup):
        take_turns(solo.id, "a table that has gone", other.id)
    assert [Table.objects.get(id=table.id).move_count for table in (solo, other)] == [1, 4]


def test_a_broker_that_hangs_or_fails_holds_up_no_move_and_loses_no_later_turn():
    rung, thawed = Queue(), Event()

    def ring(table_ids):
        rung.put(table_ids)
        if not thawed.is_set():
            thawed.wait()
            raise OSError

    alarms = Alarms(ring)
    alarms.set("first", 0)
    assert rung.get(timeout=20) == ["first"]
    for table_id, seconds in [("in an hour", 3600), ("second", -2), ("third", -1), ("second", 0)]:
        alarms.set(table_id, seconds)
    thawed.set()
    assert rung.get(timeout=20) == ["second", "third"]
