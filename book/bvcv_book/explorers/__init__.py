"""Explorers: every frame is computed in the page's kernel, and the page only looks them up."""

lazy from IPython.core.interactiveshell import InteractiveShell
lazy from IPython.display import display
lazy from sphinx.application import Sphinx

lazy from bvcv_book.explorers.figures import add_controls, data_files
lazy from bvcv_book.explorers.record import record as record_frames
lazy from bvcv_book.render.state import SITE_FILES
lazy from bvcv_kit.explore import Explorer

# The key under which a still figure's metadata carries its explorer's recording.
RECORDING = "bvcv_explorer"


def listen(shell: InteractiveShell) -> None:
    """Make a build's kernel record each explorer that it shows."""

    def show(explorer: Explorer) -> None:
        recording = record_frames(explorer)
        display(explorer.still(), metadata={RECORDING: recording})

    formatter = shell.display_formatter.ipython_display_formatter  # type: ignore[union-attr]
    formatter.for_type_by_name("bvcv_kit.explore.explorer", "Explorer", show)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", add_controls)
    app.connect(SITE_FILES, data_files)
