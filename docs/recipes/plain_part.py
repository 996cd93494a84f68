from email.message import EmailMessage

from html_text import extract_formatted_text


def with_plain_part(html):
    message = EmailMessage()
    message.set_content(extract_formatted_text(html, width=72))
    message.add_alternative(html, subtype="html")
    return message


def text_of(message):
    """Read a message that was parsed with ``policy=email.policy.default``."""
    body = message.get_body(("html", "plain"))
    content = body.get_content()
    return extract_formatted_text(content) if body.get_content_subtype() == "html" else content
