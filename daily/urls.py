from django.urls import include, path, re_path
from django.views.generic import RedirectView

from daily import views

of_a_deal = [
    path("", views.deal_page, name="deal"),
    path("try/", views.first_try, name="first_try"),
    path("play/", views.practise, name="practise"),
    path("name/", views.give_name, name="give_name"),
    re_path(r"^result/(?P<table_id>[0-9a-f]{24})/$", views.result),
]

urlpatterns = [
    path("", views.deal_page, name="daily"),
    path("play/", RedirectView.as_view(pattern_name="daily")),  # it names no deal, so it starts none
    path("reminder.ics", views.remind, name="reminder"),
    path("<int:number>/", include(of_a_deal)),
]
