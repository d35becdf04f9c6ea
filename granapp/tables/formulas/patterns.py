"""SQL's LIKE. Exported Python gets a copy, so it uses only the standard library."""

import fnmatch


def is_like(text: str, pattern: str) -> bool:
    """`pattern` is in lower case, with % for any text and _ for any character."""
    return fnmatch.fnmatchcase(text.lower(), pattern.translate(_AS_GLOB))


_AS_GLOB = str.maketrans({"%": "*", "_": "?", "*": "[*]", "?": "[?]", "[": "[[]"})
