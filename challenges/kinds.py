from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy

from games.models.kinds import Kind, register

# Its subject is the challenge's key.
CHALLENGE = register(
    Kind(
        "challenge",
        name=lambda key: gettext("Challenge"),
        listed_as=gettext_lazy("Challenges"),
        no_helper=gettext_lazy("The helper is off in a try that counts."),
        no_hints=gettext_lazy("Hints are for solo games that do not count."),
        dealt_at=lambda key: reverse("practise_challenge", args=[key]),
        scores_cards_left=True,
        head="challenges/table/head.html",
        result="challenges/table/result.html",
        again="challenges/table/again.html",
    )
)
