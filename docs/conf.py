import doctest

import html_text

project = "html_text"
release = html_text.__version__
extensions = ["sphinx.ext.autodoc", "sphinx.ext.doctest"]
default_role = "code"
autodoc_member_order = "bysource"
autodoc_typehints = "none"
doctest_default_flags = doctest.ELLIPSIS
doctest_global_setup = "from html_text import *"
html_show_copyright = False
