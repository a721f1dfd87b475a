from whitenoise.storage import CompressedManifestStaticFilesStorage  # type: ignore[import-untyped]

IMPORT = (r'(?P<matched>(?P<keyword>from|import) "(?P<url>\.[^"]+)";)', '%(keyword)s "%(url)s";')


class StaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Puts the hashed names into our scripts' imports too, as the oldest browsers have no import maps.

    Django's `support_js_module_import_aggregation` reads every app's scripts, and fails on one of django-htmx's.
    """

    # On Windows, Django matches this against a path with backslashes.
    patterns = (*CompressedManifestStaticFilesStorage.patterns, (r"js[/\]*.js", (IMPORT,)))
