import scrapy

from html_text import Document


class ContentSpider(scrapy.Spider):
    name = "content"

    async def start(self):
        yield scrapy.Request(self.start_url)

    def parse(self, response):
        page = Document(response, main_content=True)
        yield {
            "url": response.url,
            "title": page.metadata.title,
            "markdown": page.markdown(),
            "tables": [table.records() for table in page.tables],
        }
        for link in page.links:
            if link.url.startswith(self.start_url) and "nofollow" not in link.rel:
                yield response.follow(link.url, self.parse)
