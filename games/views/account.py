from typing import Any

import msgspec
from django.contrib import auth
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import accounts, personal_data, player_record, players, throttle
from games.sign_in import ThrottledSignIn


class SignIn(ThrottledSignIn):
    error_messages = ThrottledSignIn.error_messages | {"invalid_login": "That username and password do not match."}

    def clean_username(self) -> str:
        """Phones capitalise the first letter."""
        typed: str = self.cleaned_data["username"]
        return (
            User.objects.filter(username__iexact=typed, is_staff=False).values_list("username", flat=True).first()
            or typed
        )

    def confirm_login_allowed(self, user: Any) -> None:
        super().confirm_login_allowed(user)
        if user.is_staff:
            raise ValidationError("That is an admin’s sign-in, which is only for the admin pages.")


@require_safe
@never_cache
def your_record(request: HttpRequest) -> HttpResponse:
    player = players.known_player(request)
    return render(request, "accounts/record.html", player_record.of(player.id if player else None) | {"player": player})


@require_safe
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/account.html")


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("account")
    form: UserCreationForm[User] = UserCreationForm(request.POST if request.method == "POST" else None)
    form.fields["username"].help_text = "Letters and numbers, with no spaces."
    form.fields["password1"].help_text = "At least 8 characters, and not a common one."
    form.fields["password2"].label, form.fields["password2"].help_text = "Password again", ""
    if form.is_valid():
        throttle.new_account(request)
        user = form.save(commit=False)  # hashing is slow, so not inside the transaction
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            form.add_error("username", "Someone has just taken that username.")
        else:
            accounts.sign_in(request, user)
            return redirect("account")
    return render(request, "accounts/sign_up.html", {"form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("account")
    form = SignIn(request, request.POST if request.method == "POST" else None)
    if form.is_valid():
        accounts.sign_in(request, form.get_user())
        return redirect("home")
    return render(request, "accounts/sign_in.html", {"form": form})


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:  # otherwise this would only throw away the browser's own games
        accounts.sign_out(request)
    return redirect("home")


@require_safe
@never_cache
def download(request: HttpRequest) -> HttpResponse:
    player = players.known_player(request)
    data = msgspec.json.encode(personal_data.export(player) if player else {"format": 1, "games": []})
    headers = {"Content-Disposition": 'attachment; filename="cheat-table-data.json"'}
    return HttpResponse(msgspec.json.format(data), "application/json", headers=headers)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def delete(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        if player := players.known_player(request):
            personal_data.delete(player)
        auth.logout(request)
    return render(request, "accounts/delete.html", {"done": request.method == "POST"})
