import pytest

from games.screens.hand import row_breaks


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
