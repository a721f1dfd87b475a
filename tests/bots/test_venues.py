from collections import Counter
from itertools import pairwise

import pytest
from django.conf import settings

from bots.arena import Arena
from bots.figures import Run, _best_edge
from bots.strategies.venues import tells
from games import rules
from games.text import gestures
from games.text.venues import VENUES


def test_every_gesture_has_words_and_a_pose_and_each_tell_changes_from_venue_to_venue():
    assert tells.CHARACTER_OF.keys() == gestures.SENTENCES.keys()
    for character, own in tells.GESTURES.items():
        picture = (settings.BASE_DIR / f"static/img/faces/{character}.svg").read_text()
        assert all(f'id="{gesture}"' in picture and f'class="pose {gesture}"' in picture for gesture in own)
        assert {tells.tell(venue.number, character) for venue in VENUES} == {*own, ""}
        for venues in VENUES, [venue for venue in VENUES if character in venue.cast]:
            assert all(one != other for one, other in pairwise(tells.tell(venue.number, character) for venue in venues))


def test_a_tell_is_plain_at_the_first_venue_and_there_is_none_at_the_last():
    first, last = (Run([venue] * 4, 40, "tells").plays for venue in ("venue-1", "venue-10"))
    assert _best_edge(first) > 0.7 > 0.2 > _best_edge(last)
    decoys = [
        [play.gesture and not tells.is_tell(1, play.gesture) for play in first if play.lie == lie] for lie in (0, 1)
    ]
    assert [sum(map(bool, made)) / len(made) for made in decoys] == pytest.approx([0.08, 0.08], abs=0.04)


def test_late_on_a_decoy_is_as_common_as_the_tell():
    made = Counter(play.gesture for play in Run(["venue-9"] * 4, 20, "tells").plays)
    assert not tells.is_tell(9, max(filter(None, made), key=made.get))


@pytest.mark.parametrize("game", ["updown", "bluff", "cheathead"])
def test_the_characters_gesture_in_every_game_with_calls_but_only_with_a_face_down_play(game):
    played = Arena(game, ["venue-1", "venue-5", "venue-9", "normal"], rules.options_for(game, {}), "gestures").play(3)
    made = [
        (one.record.players[move.seat].bot, move.kind) for one in played for move in one.record.moves if move.gesture
    ]
    assert set(made) == {(venue, "play") for venue in ("venue-1", "venue-5", "venue-9")}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("player", "opponent", "least", "most"),
    [
        ("novice", "venue-1", 0.5, 1),
        ("reader", "venue-1", 0.85, 1),
        ("reader", "venue-10", 0, 0.25),
        ("last-only", "venue-1", 0, 0.2),
        ("pad", "venue-4", 0, 0.3),
        ("by-the-book", "normal", 0.35, 1),
    ],
)
def test_reading_faces_pays_and_tricks_do_not(player, opponent, least, most):
    assert least <= Run([player, *[opponent] * 3], 200, "venues").wins <= most
