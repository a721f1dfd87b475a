import time

from limits import parse
from limits.strategies import MovingWindowRateLimiter

from games.web.counting import ForgetfulStorage

THREE_A_MINUTE, ONE_AN_HOUR = parse("3 per minute"), parse("1 per hour")


def test_uses_count_for_their_window_and_are_then_forgotten(monkeypatch):
    limiter, start = MovingWindowRateLimiter(storage := ForgetfulStorage()), time.time()
    storage.timer.join()

    def hit_after(seconds, limit, who):
        monkeypatch.setattr(time, "time", lambda: start + seconds)
        return limiter.hit(limit, who)

    assert all(hit_after(0, THREE_A_MINUTE, f"visitor {number}") for number in range(100))
    assert hit_after(0, ONE_AN_HOUR, "bob")
    allowed = [hit_after(second, THREE_A_MINUTE, "ann") for second in (0, 30, 40, 50, 62, 63, 91)]
    assert allowed == [True, True, True, False, True, False, True]
    assert not hit_after(92, ONE_AN_HOUR, "bob")
    assert sorted(map(len, storage.events.values())) == [1, 3]
