"""Sign-ins are checked against the secret key, so a restore has to bring the two into agreement."""

import re

from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import transaction

SIGNATURE = re.compile(r"\b[0-9a-f]{64}\b")


@transaction.atomic
def sign_again(old_key: str) -> None:
    """With this site's key. A session that a change of password had ended matches nothing, and stays ended."""
    renewed = {
        user._get_session_auth_hash(secret=old_key): user.get_session_auth_hash()  # type: ignore[attr-defined]
        for user in User.objects.iterator()
    }
    for session in Session.objects.filter(session_data__regex=SIGNATURE.pattern):
        session.session_data = SIGNATURE.sub(lambda found: renewed.get(found[0], found[0]), session.session_data)
        session.save(update_fields=["session_data"])
