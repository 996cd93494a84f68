from functools import cached_property

from web_poet import WebPage, field

from html_text import Document


class ArticlePage(WebPage[dict]):
    @cached_property
    def page(self):
        return Document(self.response, main_content=True)

    @field
    def headline(self):
        return self.page.metadata.title

    @field
    def body_html(self):
        return self.page.html()

    @field
    def images(self):
        return [image.to_dict() for image in self.page.images]
