import pytest
from content_pages import PARAGRAPHS, article

from html_text import Document

TALK = "I went to the lantern parade last year, and it was the best evening of the whole winter."


@pytest.mark.parametrize(
    ("parts", "text", "reason"),
    [
        ({"after": f'<div id="cookie-notice"><p>{TALK}</p></div>'}, TALK, "frame"),
        ({"beside": f'<div id="comments"><p>{TALK}</p></div>'}, TALK, "comments"),
        ({"middle": f'<div class="advert"><p>{TALK}</p></div>'}, TALK, "promotion"),
        ({"middle": f'<div class="related"><p>{TALK}</p></div>'}, TALK, "teaser"),
        ({"middle": f"<blockquote>{PARAGRAPHS[3]}</blockquote>"}, PARAGRAPHS[3], "duplicate"),
        ({"after": '<div><a href="/top">Top</a></div>'}, "Top", "model"),
    ],
)
def test_what_is_left_out_has_its_true_reason(parts, text, reason):
    dropped = Document(article(**parts), main_content=True).dropped
    assert [each.reason for each in dropped if each.text == text] == [reason]
