"""Docutils and Sphinx, whose admonitions MkDocs and others write too."""

from ..roles.constructs import CALLOUT, CLASSIFIER, TOKEN

CLASSES = {
    "admonition": CALLOUT,
    "classifier": CLASSIFIER,
    "pre": TOKEN,
    "descname": TOKEN,
    "sig-name": TOKEN,
}
