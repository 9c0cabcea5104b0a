"""Turning executed notebooks into a site, through Sphinx."""

import sys
from importlib import import_module

# What myst-nb needs only to execute notebooks itself, or to link to other sites.
_RARELY_USED = ("jupyter_cache", "nbclient", "sphinx.ext.intersphinx")


def load_myst_nb() -> None:
    """Without SQLAlchemy and Requests, which are most of its time."""
    before = sys.get_lazy_imports(), sys.get_lazy_imports_filter()
    sys.set_lazy_imports_filter(lambda _, module, __: module.startswith(_RARELY_USED))
    sys.set_lazy_imports("all")
    try:
        import_module("myst_nb.sphinx_")
        import_module("myst_parser.sphinx_ext.myst_refs")
    finally:
        sys.set_lazy_imports(before[0])
        sys.set_lazy_imports_filter(before[1])
