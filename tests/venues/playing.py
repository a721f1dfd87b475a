"""Games at a venue that have gone a chosen way. Duke sits next to you at the first."""

from msgspec.structs import replace

from bots.strategies.venues import tells
from games.table import after_game
from tests.positions import let_go, play, position
from tests.tables import table_at

DUKES_TELL = tells.tell(1, "duke")
DUKES_DECOY = next(gesture for gesture in tells.GESTURES["duke"] if gesture != DUKES_TELL)
DEALT = position("2S 2H 2D 9C", "3C 4C 5C 5H 6H", "3D 7D 8D", "4H 7H 8H", turn=1, plays=1)


def start(client, path="/play/"):
    return table_at(client.post(path).url)


def dukes_lie(gesture):
    """Two 2s, of which you hold three."""
    return replace(play(1, "3C 4C", "2"), gesture=gesture)


def stands(move):
    return move, *(let_go(seat) for seat in range(4) if seat != move.seat)


def lost(gesture=DUKES_TELL):
    """A deal and its moves. Duke's lie gets through, and Trixie goes out."""
    dealt = position("9S 9H", "3C 4C 5C", "3D", "4H 7H", turn=1, plays=1)
    return dealt, *stands(dukes_lie(gesture)), *stands(play(2, "3D", "3"))


def read_games():
    while after_game.read_next():
        pass
