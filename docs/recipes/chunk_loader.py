from urllib.parse import quote, urldefrag

from langchain_core.document_loaders import BaseLoader
from langchain_core.documents import Document

import html_text


class ChunkLoader(BaseLoader):
    def __init__(self, pages):
        self.pages = pages  # Pairs of an address and its HTML.

    def lazy_load(self):
        for url, html in self.pages:
            page = html_text.Document(html, url=url, main_content=True)
            for chunk in page.chunks(1500, overlap=150, links="text", images="alt"):
                fragment = f"#{quote(chunk.anchor)}" if chunk.anchor else ""
                metadata = {
                    "source": urldefrag(url).url + fragment,
                    "title": page.metadata.title or "",
                    "section": " > ".join(chunk.headings),
                }
                yield Document(chunk.text, metadata=metadata)
