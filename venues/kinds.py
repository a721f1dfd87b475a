from django.urls import reverse
from django.utils.translation import gettext_lazy

from games.models.kinds import Kind, register
from games.text.venues import BY_LEVEL

# Its subject is the venue's level, such as "venue-3".
VENUE = register(
    Kind(
        "venue",
        name=lambda level: str(BY_LEVEL[level].name),
        listed_as=gettext_lazy("Venues"),
        dealt_at=lambda level: reverse("venue", args=[BY_LEVEL[level].number]),
        head="venues/table/head.html",
        result="venues/table/result.html",
        again="venues/table/again.html",
    )
)
