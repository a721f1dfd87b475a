from games.web import crowding


def test_work_that_can_wait_runs_only_while_the_process_is_mostly_idle(monkeypatch):
    clock, used = iter([0, 5, 10]), iter([0, 1, 5])
    monkeypatch.setattr(crowding, "monotonic", lambda: next(clock))
    monkeypatch.setattr(crowding, "process_time", lambda: next(used))
    idleness = crowding.Idleness()
    assert [idleness.since_last_asked(), idleness.since_last_asked()] == [True, False]


def test_slow_moves_make_a_crowd_only_at_many_tables_and_only_for_a_while(monkeypatch):
    monkeypatch.setattr(crowding, "_kept_waiting", {})
    monkeypatch.setattr(crowding, "monotonic", lambda: 100)
    for _ in range(50):  # ten phones, each told to hold on five times
        crowding.note_a_slow_move("the family")
    assert not crowding.moves_are_slow()
    for table in range(50):
        crowding.note_a_slow_move(str(table))
    assert (crowding.moves_are_slow(), len(crowding._kept_waiting)) == (True, crowding.MANY)
    monkeypatch.setattr(crowding, "monotonic", lambda: 101 + crowding.LATELY_SECONDS)
    assert not crowding.moves_are_slow()
