from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.sitemaps.views import sitemap
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import include, path, re_path
from django.views.generic import RedirectView, TemplateView

from accounts.passwords import ThrottledSignIn
from server.sitemap import PublicPages
from server.status.views import status


class AdminSignIn(ThrottledSignIn, AdminAuthenticationForm):
    pass


admin.site.site_header = admin.site.site_title = "Cheat Table admin"
admin.site.login_form = AdminSignIn

urlpatterns = [
    path("", include("games.urls")),
    path("", include("review.urls")),
    path("", include("duels.urls")),
    path("", include("venues.urls")),
    path("", include("challenges.urls")),
    path("", include("accounts.urls")),
    path("daily/", include("daily.urls")),
    path("circles/", include("circles.urls")),
    re_path(
        r"^admin/games/move/(?P<rest>.*)",
        RedirectView.as_view(url="/admin/games/savedmove/%(rest)s", query_string=True),
    ),
    path("privacy/", TemplateView.as_view(template_name="accounts/privacy.html"), name="privacy"),
    path("sitemap.xml", sitemap, {"sitemaps": {"public": PublicPages}}),
    path("admin/status/", admin.site.admin_view(status), name="status"),
    path("admin/", admin.site.urls),
    path("favicon.ico", lambda request: redirect(static("img/icon.svg"))),
]

handler400 = "games.web.errors.bad_request"
