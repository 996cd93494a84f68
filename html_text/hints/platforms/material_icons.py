"""Google's icon fonts, which draw an icon in the place of its name."""

from ..roles.constructs import ICON

CLASSES = {
    "google-material-icons": ICON,
    "google-symbols": ICON,
    "mat-icon": ICON,
    "material-icons": ICON,
    "material-icons-outlined": ICON,
    "material-icons-round": ICON,
    "material-icons-sharp": ICON,
    "material-icons-two-tone": ICON,
    "material-symbols": ICON,
    "material-symbols-outlined": ICON,
    "material-symbols-rounded": ICON,
    "material-symbols-sharp": ICON,
}
