"""A daily reminder as a calendar file, which needs no permission and works on plain http."""

from datetime import datetime, time, timedelta
from urllib.parse import urlsplit

from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Alarm, Calendar, Event

from daily import days

USUAL_TIME = time(18)


def calendar_file(link: str, at: time) -> bytes:
    title = _("Play the Daily Deal")
    alarm = Alarm(action="DISPLAY", description=title)
    alarm.add("trigger", timedelta())
    # The same UID each time, so that a calendar can replace an earlier reminder.
    event = Event(uid=f"daily-deal@{urlsplit(link).hostname}", summary=title, description=link, transp="TRANSPARENT")
    event.add("url", link)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", datetime.combine(days.today(), at))  # with no zone, it follows the phone's own clock
    event.add("duration", timedelta(minutes=10))
    event.add("rrule", {"freq": "daily"})
    event.add_component(alarm)
    calendar = Calendar(version="2.0", prodid="-//Cheat Table//Daily Deal//EN")
    calendar.add_component(event)
    return bytes(calendar.to_ical())
