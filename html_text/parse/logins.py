"""The user and password in an address, which are sent to its host and written nowhere."""

import re
from urllib.parse import unquote_to_bytes

# People leave a "/", "?" or "#" in a password unescaped. That shows, since it is no port.
_LOGIN = re.compile(r"(?i)^(\s*[a-z][a-z0-9+.-]*://)([^/?#]*|[^/?#:\[]*:(?!\d*[/?#])[^@]*)@")


def without_login(url: str) -> str:
    return _LOGIN.sub(r"\1", url) if "@" in url else url


def basic_authorization(url: str) -> str | None:
    """Return the value of the header that sends an address's login, if it has one."""
    from base64 import b64encode

    if not (found := _LOGIN.match(url)):
        return None
    user, _, password = found[2].encode(errors="surrogateescape").partition(b":")
    return "Basic " + b64encode(unquote_to_bytes(user + b":" + password)).decode()
