from django.urls import include, path, re_path

from circles.views import joining, pages, settings

of_a_circle = [
    path("", pages.circle, name="circle"),
    path("settings/", settings.settings, name="circle_settings"),
    path("told/", settings.acknowledge, name="circle_told"),
    re_path(r"^review/(?P<number>[0-9]{1,9})/(?P<member>[0-9]{1,9})/$", pages.review, name="circle_review"),
]

urlpatterns = [
    path("", joining.circles, name="circles"),
    re_path(r"^join/(?P<key>[0-9a-f]{1,24})/$", joining.join, name="join_circle"),
    re_path(r"^from-table/(?P<table_id>[0-9a-f]{24})/$", joining.from_a_table, name="circle_from_table"),
    re_path(r"^(?P<circle_id>[0-9a-f]{24})/", include(of_a_circle)),
]
