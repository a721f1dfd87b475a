from django.utils.translation import gettext, gettext_lazy

from games.models.kinds import Kind, register

# Its subject is the rival's key.
DUEL = register(
    Kind(
        "duel",
        name=lambda rival: gettext("Duel"),
        listed_as=gettext_lazy("Duels"),
        no_helper=gettext_lazy("The helper is off in a duel."),
        no_hints=gettext_lazy("Hints are off in a duel."),
        ties_win=False,
        head="duels/table/head.html",
        result="duels/table/result.html",
        again="duels/table/again.html",
    )
)
