"""Whether sockets' sign-ins still stand. One query answers for any number, so they cost a move almost nothing."""

import json
from collections.abc import Collection
from typing import NamedTuple

from django.contrib import auth
from django.contrib.auth.models import User
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db.models import TextField
from django.db.models.functions import Cast
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from games.web import players


class SignIn(NamedTuple):
    session_key: str
    player: str
    user: str
    password: str  # its hash


class SignedOut(Exception):
    pass


def of(session: SessionBase) -> SignIn | None:
    """Django must have just checked the session. A guest has none."""
    if auth.SESSION_KEY not in session or players.SESSION_KEY not in session:
        return None
    user = User.objects.filter(id=session[auth.SESSION_KEY]).first()
    is_sound = user and constant_time_compare(session[auth.HASH_SESSION_KEY], user.get_session_auth_hash())
    password = user.password if user and is_sound else ""
    return SignIn(session.session_key or "", session[players.SESSION_KEY], session[auth.SESSION_KEY], password)


def ended(sign_ins: Collection[SignIn]) -> set[SignIn]:
    """By signing out, a new password, or the account's being deleted or switched off."""
    if not sign_ins:
        return set()
    sessions = Session.objects.filter(pk__in={one.session_key for one in sign_ins}, expire_date__gt=timezone.now())
    users = User.objects.filter(id__in={one.user for one in sign_ins}, is_active=True)
    passwords = users.values_list(Cast("id", TextField()), "password")
    found = dict(sessions.values_list("session_key", "session_data").union(passwords, all=True))

    def stands(one: SignIn) -> bool:
        data = json.loads(found.get(one.session_key, "{}"))
        is_same = (data.get(players.SESSION_KEY), data.get(auth.SESSION_KEY)) == (one.player, one.user)
        return is_same and found.get(one.user) == one.password

    return {one for one in sign_ins if not stands(one)}
