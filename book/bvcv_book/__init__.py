"""The `bvcv` command and the Sphinx extension that build the book."""

# Page kernels and a build with nothing to do never load Sphinx.
lazy from sphinx.application import Sphinx
lazy from sphinx.util.typing import ExtensionMetadata

lazy from bvcv_book.render import extension


def setup(app: Sphinx) -> ExtensionMetadata:
    return extension.setup(app)
