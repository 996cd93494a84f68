"""The one model of a page, which the walk makes and every output reads."""
