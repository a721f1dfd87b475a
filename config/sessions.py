import json
from typing import Any

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    """Unsigned, as the rows never leave the database. Signed ones would cut every player off from their games
    whenever SECRET_KEY changed, or differed between two machines."""

    def encode(self, session_dict: dict[str, Any]) -> str:
        return json.dumps(session_dict)

    def decode(self, session_data: str | bytes) -> dict[str, Any]:
        return dict(json.loads(session_data))
