"""What a circle's members see of each other."""

from datetime import date

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from circles import membership, weeks
from circles.models import Membership
from circles.views.access import own_membership
from daily import days, scores, standings
from daily.models import Attempt
from games.views import news
from games.views.access import origin
from review import page

PAST_WEEKS = 8  # on one page
CROWNED_FOR = 2  # days, for which last week's champion heads the page


@require_safe
def circle(request: HttpRequest, circle_id: str) -> HttpResponse:
    own = own_membership(request, circle_id)
    members = list(own.circle.memberships.with_names())
    first = weeks.monday_of(min(member.joined_on for member in members))
    monday = min(max(first, _week_asked_for(request)), weeks.this_monday())
    earlier = [day for ago in range(1, PAST_WEEKS + 1) if (day := monday - ago * weeks.WEEK) >= first]
    found = weeks.results(members, min(earlier, default=monday), monday + 6 * days.DAY)
    week = weeks.week_of(monday, members, found)
    closed = {day for day in week.dates if days.has_closed(day)}
    is_this_week = monday == weeks.this_monday()
    rows = [(row, [_cell(own, row.member, day, day.date in closed) for day in row.days]) for row in week.rows]
    is_early = is_this_week and days.today().weekday() < CROWNED_FOR
    crowned = weeks.week_of(monday - weeks.WEEK, members, found) if is_early else week
    context = {
        "circle": own.circle,
        "own": own,
        "link": origin(request) + own.circle.invite_path,
        "week": week,
        "is_this_week": is_this_week,
        "today": _today(week, own) if is_this_week else None,
        "champions": crowned.leaders if crowned.is_over else [],
        "rows": rows,
        "has_reviews": any(address for _row, cells in rows for _day, address in cells),
        "is_full": len(week.rows) >= membership.MOST_PEOPLE,
        "further_back": earlier[-1] if earlier and earlier[-1] > first else None,
        "past": [past for day in earlier if len((past := weeks.week_of(day, members, found)).rows) > 1],
    }
    return render(request, "circles/circle.html", context | news.context(request))


def _week_asked_for(request: HttpRequest) -> date:
    try:
        return weeks.monday_of(date.fromisoformat(request.GET.get("week", "")))
    except ValueError:
        return weeks.this_monday()


def _today(week: weeks.Week, own: Membership) -> dict[str, object]:
    everyone = [(row.member, row.days[days.today().weekday()]) for row in week.rows]
    scored = [(day.score, member, day) for member, day in everyone if day.score is not None]
    scored.sort(key=lambda one: one[0])
    tries = Attempt.objects.filter(counted=True, deal__day=days.today())  # even those that are struck
    tried = dict(tries.filter(player__in=[row.member.player_id for row in week.rows]).values_list("player", "score"))
    return {
        "scored": [(member, scores.in_words(score), day.is_best and len(scored) > 1) for score, member, day in scored],
        "playing": [member for member, day in everyone if day.result and not day.points],
        "to_play": [member for member, day in everyone if member.player_id not in tried],
        "is_your_go": tried.get(own.player_id) is None,
    }


def _cell(own: Membership, member: Membership, day: weeks.Day, is_closed: bool) -> tuple[weeks.Day, str]:
    """With the address of its review, if that is open."""
    if day.result and day.result.finished and is_closed and _shares_reviews(member):
        return day, reverse("circle_review", args=[own.circle_id, day.result.deal, member.id])
    return day, ""


def _shares_reviews(member: Membership) -> bool:
    return member.told and member.left_on is None


@require_safe
def review(request: HttpRequest, circle_id: str, number: str, member: str) -> HttpResponse:
    own = own_membership(request, circle_id)
    other = own.circle.memberships.with_names().filter(id=member).first()
    if other is None or not _shares_reviews(other):
        raise PermissionDenied(_("That person’s games are not open to this circle."))
    brought = standings.in_the_running().filter(player=other.player_id, deal__day__gte=weeks.monday_of(other.joined_on))
    attempt = brought.filter(deal__number=number, finished=True).select_related("deal", "table").first()
    if attempt is None or not attempt.table.is_open_book:
        raise PermissionDenied(_("A review opens to the circle once its game is finished and its deal has closed."))
    back = f"{own.circle.get_absolute_url()}?week={weeks.monday_of(attempt.deal.day).isoformat()}"
    return page.as_a_guest(request, attempt.table, other.face, page.WayBack(back, own.circle.name))
