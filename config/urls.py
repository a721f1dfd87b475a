from django.urls import include, path

from config.health import healthz

urlpatterns = [
    path("", include("games.urls")),
    path("healthz", healthz),
]
