from django.urls import URLResolver


def patterns(resolver, prefix=""):
    for entry in resolver.url_patterns:
        pattern = prefix + str(entry.pattern).strip("^$")
        yield from patterns(entry, pattern) if isinstance(entry, URLResolver) else [(pattern, entry.callback)]
