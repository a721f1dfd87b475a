from django.contrib.auth.hashers import PBKDF2PasswordHasher


class QuickHasher(PBKDF2PasswordHasher):
    """The real format with one round, so that tests and the servers that they start can read each other's hashes."""

    iterations = 1

    def must_update(self, encoded):
        return False
