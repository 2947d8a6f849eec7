"""Writes the document to where the web function serves it from."""

from tools.openapi.document import PATH, text

PATH.write_text(text(), encoding="utf-8")
