"""Facts about the markup of site builders and editors, in a file for each family.

A file's ``CLASSES`` maps whole class names to roles. Its ``ATTRIBUTES`` does so for the names of
attributes, and for pairs written as ``name=value``. It may have either or both.
"""

from collections import defaultdict
from importlib import import_module
from pkgutil import iter_modules


def _gather(table: str) -> dict[str, int]:
    roles: dict[str, int] = defaultdict(int)
    for platform in _PLATFORMS:
        for key, role in getattr(platform, table, {}).items():
            roles[key] |= role
    return dict(roles)


_PLATFORMS = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
CLASS_ROLES = _gather("CLASSES")
ATTRIBUTE_ROLES = _gather("ATTRIBUTES")
