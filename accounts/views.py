from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.forms import PasswordChangeForm, UserCreationForm
from django.contrib.auth.models import User
from django.core import signing
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import old_address, personal_data, record, signing_in
from accounts.passwords import ThrottledSignIn, password_try
from games.web import limits, players, stale
from games.web.stale import MovedOn

SECONDS_TO_CONFIRM = 600


class SignIn(ThrottledSignIn):
    error_messages = ThrottledSignIn.error_messages | {
        "invalid_login": gettext_lazy("That username and password do not match.")
    }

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
            raise ValidationError(_("That is an admin’s sign-in, which is only for the admin pages."))


class ChangePassword(PasswordChangeForm):
    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(user, request.POST if request.method == "POST" else None)
        self.request = request
        self.fields["new_password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["new_password2"].label, self.fields["new_password2"].help_text = _("New password again"), ""

    def clean_old_password(self) -> str:
        with password_try(self.request, self.user.get_username()):
            return super().clean_old_password()


def _already_signed_in(request: HttpRequest) -> HttpResponse:
    typed = request.POST.get("username", request.user.get_username())
    if typed.strip().casefold() != request.user.get_username().casefold():
        reason = _("This browser has signed in as %(name)s since that page was opened. Sign out first.")
        raise MovedOn(reason % {"name": request.user.get_username()}, reverse("account"))
    return redirect("account")


@require_safe
def your_record(request: HttpRequest) -> HttpResponse:
    player = players.known_player(request)
    return render(request, "accounts/record.html", record.of(player.id if player else None) | {"player": player})


@require_safe
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/account.html")


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return _already_signed_in(request)
    form: UserCreationForm[User] = UserCreationForm(request.POST if request.method == "POST" else None)
    form.fields["username"].help_text = _("Letters and numbers, with no spaces.")
    form.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
    form.fields["password2"].label, form.fields["password2"].help_text = _("Password again"), ""
    if form.is_valid():
        limits.new_account(request)
        user = form.save(commit=False)  # hashing is slow, so not inside the transaction
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            form.add_error("username", _("Someone has just taken that username."))
        else:
            signing_in.sign_in(request, user)
            return redirect("account")
    return render(request, "accounts/sign_up.html", {"form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
def sign_in(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return _already_signed_in(request)
    form = SignIn(request, request.POST if request.method == "POST" else None)
    if form.is_valid():
        return _sign_in_or_ask(request, form.get_user(), agreed=[])
    return render(request, "accounts/sign_in.html", {"form": form})


@require_POST
def confirm_sign_in(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return _already_signed_in(request)
    too_late = MovedOn(
        _("That page was open for too long, so you are not signed in. Please sign in again."), reverse("sign_in")
    )
    try:
        # The salt ties it to the browser that typed the password.
        asked = signing.loads(request.POST.get("asked", ""), salt=_salt(request), max_age=SECONDS_TO_CONFIRM)
    except signing.BadSignature:
        raise too_late from None
    user = User.objects.filter(id=asked["user"], is_active=True).first()
    if user is None or user.get_session_auth_hash() != asked["password"]:
        raise too_late
    return _sign_in_or_ask(request, user, asked["changes"])


def _sign_in_or_ask(request: HttpRequest, user: User, agreed: list[str]) -> HttpResponse:
    try:
        signing_in.sign_in(request, user, agreed)
    except signing_in.Unannounced as news:
        asked = {"user": user.id, "password": user.get_session_auth_hash(), "changes": news.changes}
        context = {
            "username": user.username,
            "changes": news.changes,
            "asked": signing.dumps(asked, salt=_salt(request), compress=True),  # or hundreds would not fit in a form
        }
        return render(request, "accounts/confirm_sign_in.html", context)
    return redirect("home")


def _salt(request: HttpRequest) -> str:
    return f"sign-in {request.session.session_key}"


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
def change_password(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and stale.is_for_another(request):
        reason = _("No password was changed: this browser has signed in or out since that page was opened.")
        raise MovedOn(reason, reverse("account"))
    if not isinstance(request.user, User):
        return redirect("sign_in")
    form = ChangePassword(request, request.user)
    if form.is_valid():
        auth.update_session_auth_hash(request, form.save())
        signing_in.recheck_sockets(players.player_id(request.session))
        messages.success(request, _("Your password is changed, and every other device is signed out."))
        return redirect("account")
    return render(request, "accounts/password.html", {"form": form})


@require_http_methods(["GET", "HEAD", "POST"])
def from_an_old_address(request: HttpRequest, key: str) -> HttpResponse:
    if not old_address.is_way_back(key):
        raise MovedOn(_("That link has run out. Start Cheat Table again on the computer, and it shows a new one."), "/")
    if request.user.is_authenticated:
        return redirect("home")  # an account's games are the same at every address
    stranded = {stale.stamp_of(player.id): player for player in old_address.stranded()}
    who, changes = request.POST.get("who") or request.GET.get("who", ""), []
    if who and who == stale.stamp(request):
        return redirect("home")  # a second tap
    if (chosen := stranded.get(who)) and request.method == "POST":
        try:
            if not request.session.get(old_address.CLAIMED):  # or two people would become one after a wrong tap
                signing_in.bring_along(request, chosen, request.POST.getlist("agreed"))
        except signing_in.Unannounced as news:
            changes = news.changes
        else:
            request.session.update({players.SESSION_KEY: str(chosen.id), old_address.CLAIMED: True})
            players.note_address(request)
            return redirect("home")
    context = {"stranded": {who: chosen} if chosen else stranded, "who": who, "chosen": chosen, "changes": changes}
    return render(request, "accounts/old_address.html", context)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:  # otherwise this would only throw away the browser's own games
        if stale.is_for_another(request):
            reason = _("That page was for another account. This browser is still signed in as %(name)s.")
            raise MovedOn(reason % {"name": request.user.get_username()}, reverse("account"))
        signing_in.sign_out(request)
    return redirect("home")


@require_safe
def download(request: HttpRequest) -> HttpResponse:
    if request.GET.get("player", "") not in ("", stale.stamp(request)):
        reason = _("Nothing was downloaded: this browser’s games are no longer the ones that page was opened for.")
        raise MovedOn(reason, reverse("account"))
    player = players.known_player(request)
    data = personal_data.as_json(player) if player else [b'{"format": 1, "games": []}']
    headers = {"Content-Disposition": 'attachment; filename="cheat-table-data.json"'}
    return HttpResponse(data, "application/json", headers=headers)


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    player = players.known_player(request)
    if request.method == "POST":
        if stale.is_for_another(request) or player is None:
            reason = _("Nothing was deleted just now: this browser no longer holds the data that page was opened for.")
            raise MovedOn(reason, reverse("account"))
        is_erasing = personal_data.delete(player)
        auth.logout(request)
        return render(request, "accounts/delete.html", {"done": True, "is_erasing": is_erasing})
    return render(request, "accounts/delete.html", {"has_data": player is not None})
