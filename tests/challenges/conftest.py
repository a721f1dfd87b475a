import pytest

from tests.challenges.challenging import change, play_out, sent, short_game


@pytest.fixture
def challenge(db, client):
    """Sam, in `client`, has finished a short game and sent it."""
    challenge = sent(client, play_out(client, short_game(client)))
    change(client, challenge, name="Sam", portrait="frog")
    return challenge
