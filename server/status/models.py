from django.db import models


class TrialSave(models.Model):
    """One row, which /healthz/all writes to find out whether anything can be saved."""

    saved_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Saved at {self.saved_at}"
