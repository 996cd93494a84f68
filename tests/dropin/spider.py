"""A spider that uses the library as html-text's users do."""

import scrapy
from itemloaders.processors import MapCompose, TakeFirst
from scrapy.loader import ItemLoader

import html_text


class HarbourSpider(scrapy.Spider):
    name = "harbour"

    async def start(self):
        yield scrapy.Request(self.address)

    def parse(self, response):
        loader = ItemLoader(item={}, response=response)
        loader.default_output_processor = TakeFirst()
        loader.add_css("story", "article", MapCompose(html_text.extract_text))
        loader.add_value("heading", html_text.selector_to_text(response.css("h1")))
        loader.add_value("all", html_text.extract_text(response))
        loader.add_value("menu", html_text.extract_markdown(response.css("nav")))
        yield loader.load_item()
        yield from response.follow_all(css="nav a")
