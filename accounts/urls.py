from django.urls import path

from accounts import views

urlpatterns = [
    path("record/", views.your_record, name="your_record"),
    path("account/", views.account, name="account"),
    path("account/sign-up/", views.sign_up, name="sign_up"),
    path("account/sign-in/", views.sign_in, name="sign_in"),
    path("account/sign-in/confirm/", views.confirm_sign_in, name="confirm_sign_in"),
    path("account/password/", views.change_password, name="change_password"),
    path("account/sign-out/", views.sign_out, name="sign_out"),
    path("account/old-address/<key>/", views.from_an_old_address, name="old_address"),
    path("account/data.json", views.download, name="download"),
    path("account/delete/", views.delete, name="delete"),
]
