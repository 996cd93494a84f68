"""Facts about the markup of site builders and editors, in a file for each family.

Each file has ``CLASSES``, which maps whole class names to their roles.
"""

from importlib import import_module
from pkgutil import iter_modules

CLASS_ROLES: dict[str, int] = {}

for _module in iter_modules(__path__):
    for _name, _roles in import_module(f"{__name__}.{_module.name}").CLASSES.items():
        CLASS_ROLES[_name] = CLASS_ROLES.get(_name, 0) | _roles
