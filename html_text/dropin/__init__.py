"""The layout and the cleaning behind the html-text interface."""
