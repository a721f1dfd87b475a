from games.models.kinds import KINDS, SOLO, Kind, register


def _first_game(subject: str) -> tuple[Kind, str]:
    kind, _colon, its_subject = subject.partition(":")
    return KINDS[kind] if kind else SOLO, its_subject


def _name(subject: str) -> str:
    kind, its_subject = _first_game(subject)
    return kind.name(its_subject) if kind.name else ""


def _dealt_at(subject: str) -> str:
    kind, its_subject = _first_game(subject)
    return kind.dealt_at(its_subject) if kind.dealt_at else ""


# A game tried again. Its subject may be the first game's kind and subject, as in "daily:12".
RETRY = register(Kind("practice", name=_name, dealt_at=_dealt_at))
