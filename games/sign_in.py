from typing import Any

from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import ValidationError

from games import throttle


class ThrottledSignIn(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        assert self.request
        limits = {
            throttle.FAILED_SIGN_INS: ("sign-in from", throttle.address(self.request)),
            throttle.FAILED_SIGN_INS_AS: ("sign-in as", self.cleaned_data.get("username", "").casefold()),
        }
        if not all(throttle.allows(limit, *who) for limit, who in limits.items()):
            raise ValidationError("Too many failed sign-ins. Wait 15 minutes, then try again.")
        try:
            return super().clean()
        except ValidationError:
            for limit, who in limits.items():
                throttle.count(limit, *who)
            raise
