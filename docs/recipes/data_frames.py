import pandas

from html_text import Document


def data_frames(html):
    return [pandas.DataFrame(table.records()) for table in Document(html).tables]
