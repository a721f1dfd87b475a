from django.utils.translation import gettext, gettext_lazy

from games.models.kinds import Kind, register

# Its subject is the deal's number.
DAILY = register(
    Kind(
        "daily",
        name=lambda number: gettext("Daily #%(number)s") % {"number": number},
        no_helper=gettext_lazy("The helper is off in a try that counts."),
        no_hints=gettext_lazy("Hints are for solo games that do not count."),
        scores_cards_left=True,
        head="daily/table/head.html",
        result="daily/table/result.html",
        again="daily/table/again.html",
    )
)
