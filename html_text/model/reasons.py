"""Why text is left out. ``docs/page-model.rst`` explains each reason to users."""

from typing import Literal, TypeAlias

Reason: TypeAlias = Literal[
    # The caller's options.
    "select",
    "drop",
    # The walk.
    "hidden",
    "not-rendered",
    "control",
    "icon",
    "line-numbers",
    "marker",
    "formula",
    "duplicate",
    # The choice of main content, which also finds controls and duplicates.
    "frame",
    "comments",
    "promotion",
    "teaser",
    "byline",
    "post-details",
    "empty-section",
    "model",
]
