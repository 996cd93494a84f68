from itemloaders.processors import MapCompose, TakeFirst
from scrapy.loader import ItemLoader

from html_text import extract_markdown, extract_visible_text


def to_markdown(html, loader_context):
    return extract_markdown(html, url=loader_context["response"].urljoin(""))


class ArticleLoader(ItemLoader):
    default_output_processor = TakeFirst()
    headline_in = MapCompose(extract_visible_text)
    body_in = MapCompose(to_markdown)


def load_article(response):
    loader = ArticleLoader(item={}, response=response)
    loader.add_css("headline", "h1")
    loader.add_css("body", "article")
    return loader.load_item()
