import re
import shutil
import subprocess
from html import escape, unescape

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from metadata_pages import HEADLINE, article, meta, page

from html_text import extract_markdown, extract_metadata

SHORTCODES = ["{{< x >}}", "{{% x %}}", "{{</* x */>}}", "{{<>}}", "{{< x", '{{< a "{{<" >}}']


def convert(markup, **options):
    before, head, body = re.split(
        r"(?m)^---$", extract_markdown(markup, front_matter=True, **options), maxsplit=2
    )
    assert before == ""
    return yaml.safe_load(head), body.strip()


def everywhere(text):
    text = escape(text)
    return f"<title>{text}</title><p>{text}</p><p><code>{text}</code></p><pre>{text}</pre>"


def test_fields():
    markup = page(
        head=article(
            author="Wren Sampleby",
            datePublished="2021-03-17T09:30+01:00",
            dateModified="2021-04-01",
            description="New beams.",
            keywords="oak, 2021",
        )
    )
    fields, body = convert(markup, url="https://example.org/bridge")
    assert fields == {
        "title": HEADLINE,
        "date": "2021-03-17T09:30:00+01:00",
        "lastmod": "2021-04-01",
        "authors": ["Wren Sampleby"],
        "description": "New beams.",
        "tags": ["oak", "2021"],
        "source": "https://example.org/bridge",
    }
    assert f"# {HEADLINE}\n\n{body}" == extract_markdown(markup)


def test_what_is_not_stated_is_left_out():
    assert convert("<p>Oak</p>") == ({}, "Oak")


def test_date_without_a_day_is_left_out():
    assert convert(meta("date", "2021-03"))[0] == {}


def test_tags_that_cannot_name_a_folder_are_left_out():
    fields, _ = convert(meta("keywords", f"..,/,../x,CI/CD,C#,{'字' * 90}"))
    assert fields["tags"] == ["CI/CD", "C#"]


@pytest.mark.parametrize("title", ["no", "1e3", "2021-03-17", "null", "a: b #c", '"\\', "{{ x }}"])
def test_title_stays_a_string(title):
    assert convert(f"<title>{title}</title>")[0] == {"title": title}


@settings(derandomize=True, deadline=None)
@given(st.text(min_size=1) | st.text('{}<>%/*\\" x', min_size=1))
def test_any_text_keeps_its_title_and_opens_no_shortcode(text):
    markup = everywhere(text)
    assert convert(markup)[0].get("title") == extract_metadata(markup).title
    assert not re.search(r"\{\{[<%](?!/\*)", extract_markdown(markup, front_matter=True))


@pytest.mark.skipif(not shutil.which("hugo"), reason="needs Hugo")
def test_hugo_shows_shortcodes_as_text(tmp_path):
    (tmp_path / "content").mkdir()
    (tmp_path / "layouts/_default").mkdir(parents=True)
    (tmp_path / "config.toml").write_text("[markup.goldmark.extensions]\ntypographer = false")
    (tmp_path / "layouts/_default/single.html").write_text("{{ .Title }}{{ .Content }}")
    for number, text in enumerate(SHORTCODES):
        markdown = extract_markdown(everywhere(text), front_matter=True)
        (tmp_path / f"content/{number}.md").write_text(markdown, encoding="utf-8")
    subprocess.run(["hugo", "--quiet"], cwd=tmp_path, check=True)
    for number, text in enumerate(SHORTCODES):
        built = (tmp_path / f"public/{number}/index.html").read_text(encoding="utf-8")
        assert unescape(built).replace("\u2060", "").count(text) == 4
