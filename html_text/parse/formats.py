"""What is not HTML: files of other formats, which are refused, and plain text, which is read."""

from __future__ import annotations

import re

#: How each format starts. None of these could be the start of a sentence.
_SIGNATURES = {
    rb"(?:\xef\xbb\xbf)?\s{0,64}%PDF-\d": "a PDF document",
    rb"\x89PNG": "a PNG image",
    rb"\xff\xd8\xff": "a JPEG image",
    rb"GIF8[79]a(?![ -~]{7})": "a GIF image",
    rb"RIFF....WEBP": "a WebP image",
    rb"BM....\0\0\0\0": "a BMP image",
    rb"II[*+]\0|MM\0[*+]": "a TIFF image",
    rb"\0\0[\x01\x02]\0[^\0]\0": "an icon image",
    rb"\xff\x0a|\0\0\0\x0cJXL ": "a JPEG XL image",
    rb"\0\0\0\x0cjP  ": "a JPEG 2000 image",
    rb"\0\0..ftyp(?:avi[fs]|hei[cx]|m[is]f1)": "an AVIF or HEIF image",
    rb"\0\0..ftyp|RIFF....(?:WAVE|AVI )|OggS\0|ID3[\x02-\x04]|\x1aE\xdf\xa3": "sound or video",
    rb"PK\x03\x04": "a ZIP archive or an office document",
    rb"\xd0\xcf\x11\xe0": "an office document",
    rb"\x1f\x8b": "gzip data",
    rb"BZh[1-9]1AY&SY": "bzip2 data",
    rb"\xfd7zXZ": "xz data",
    rb"\x28\xb5\x2f\xfd": "Zstandard data",
    rb"WARC/\d\.\d+\r?\n": "a WARC archive",
}


class NotHTML(ValueError):
    """The input is a file of another format, which the message names."""


def check_format(data: bytes) -> None:
    """Refuse bytes that start as a PDF, an image or the like does."""
    if data[:64].removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"<"):
        return
    for signature, name in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            raise NotHTML(f"not HTML, but {name}")


def media_type(content_type: str | None) -> str:
    """Return a Content-Type header's type and subtype, in lower case."""
    return re.split("[;,]", content_type or "")[0].strip().lower()


def as_markup(text: str, content_type: str | None) -> str:
    """Return a decoded body as markup. Plain text gets the page that a browser makes for it."""
    if media_type(content_type) != "text/plain":
        return text
    return f"<pre>{text.replace('&', '&amp;').replace('<', '&lt;')}</pre>"
