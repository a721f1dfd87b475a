from games.web import crowding


def test_work_that_can_wait_runs_only_while_the_process_is_mostly_idle(monkeypatch):
    clock, used = iter([0, 5, 10]), iter([0, 1, 5])
    monkeypatch.setattr(crowding, "monotonic", lambda: next(clock))
    monkeypatch.setattr(crowding, "process_time", lambda: next(used))
    idleness = crowding.Idleness()
    assert [idleness.since_last_asked(), idleness.since_last_asked()] == [True, False]
