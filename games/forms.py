from typing import Any

from django import forms

from games import names
from games.cast import CHARACTERS, LEVELS, USUAL_OPPONENTS, Opponents
from games.rules import Refused

ONE_BY_ONE = "each"


class NameField(forms.Field):
    def clean(self, value: str | None) -> str:
        try:
            return names.clean(value or "")
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


class FamilyForm(forms.Form):
    name = NameField()
    seats = forms.TypedChoiceField(
        choices=[(size, size) for size in range(3, 7)], coerce=int, initial=4, widget=forms.RadioSelect
    )
    level = forms.ChoiceField(choices=list(LEVELS.items()), initial="normal", widget=forms.RadioSelect)


class NewGameForm(forms.Form):
    opponents = forms.MultipleChoiceField(
        choices=list(CHARACTERS.items()),
        initial=list(USUAL_OPPONENTS),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    level = forms.ChoiceField(
        choices=[*LEVELS.items(), (ONE_BY_ONE, "One by one")], initial="normal", widget=forms.RadioSelect
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for character, name in CHARACTERS.items():
            self.fields[character] = forms.ChoiceField(
                label=name, choices=list(LEVELS.items()), initial="normal", required=False, widget=forms.RadioSelect
            )

    def own_levels(self) -> list[forms.BoundField]:
        return [self[character] for character in CHARACTERS]

    def clean_opponents(self) -> list[str]:
        picked = [character for character in CHARACTERS if character in self.cleaned_data["opponents"]]
        if len(picked) < 2:
            raise forms.ValidationError("Pick at least two opponents.")
        return picked

    def chosen_opponents(self) -> Opponents:
        level = self.cleaned_data["level"]
        return {
            character: (self.cleaned_data[character] or "normal") if level == ONE_BY_ONE else level
            for character in self.cleaned_data["opponents"]
        }
