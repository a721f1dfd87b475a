"""Days in TIME_ZONE. They are counted on the calendar, so a clock change can neither repeat nor skip one."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

DAY = timedelta(days=1)
GRACE = timedelta(hours=1)


def today() -> date:
    return timezone.localdate()


def start_of(day: date) -> datetime:
    # In UTC, where adding an hour always adds sixty minutes.
    return datetime.combine(day, time(), timezone.get_current_timezone()).astimezone(UTC)


def close_of(day: date) -> datetime:
    return start_of(day + DAY) + GRACE


def has_closed(day: date) -> bool:
    return timezone.now() >= close_of(day)
