"""Blocks to plain text, Markdown and chunks."""
