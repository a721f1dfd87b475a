from games.models.kinds import KINDS, Kind, register


def _name(subject: str) -> str:
    kind, _colon, its_subject = subject.partition(":")
    name_for = KINDS[kind].name if kind else None
    return name_for(its_subject) if name_for else ""


# A game tried again. If others play its deal too, its subject is the first game's kind and subject, as in "daily:12".
RETRY = register(Kind("practice", name=_name))
