from django.utils.translation import gettext_noop

from games.text import notices

NOTICE = "circle"
notices.SENTENCES[NOTICE] = gettext_noop("%(name)s has made this table a Daily Deal circle. Find it on Home.")
