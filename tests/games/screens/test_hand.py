import pytest

from games import rules
from games.screens.hand import in_play, row_breaks
from tests.positions import cards, laid_out


@pytest.mark.parametrize(
    ("ranks", "rows", "breaks"),
    [
        ("A33", 1, (0, 3)),
        ("A3357779TTJQK", 2, (0, 7, 13)),
        ("AAAA2222333344", 2, (0, 8, 14)),
        ("AAAAAAAA2222222233", 2, ()),
        ("", 1, (0, 0)),
    ],
)
def test_rows_break_between_ranks_unless_one_would_be_too_full(ranks, rows, breaks):
    assert row_breaks(tuple(f"{rank}S" for rank in ranks), rows) == breaks


@pytest.mark.parametrize(("game", "shown"), [("palace", "4C QH AS"), ("cheathead", "4C QH AS"), ("updown", "AS 4C QH")])
def test_aces_are_held_at_the_high_end_where_they_are_high(game, shown):
    assert in_play(rules.view(laid_out(game, "AS 4C QH", "5D"), 0)) == cards(shown)
