"""Inside a kernel: an IPython shell that hands its outputs and errors to the kernel."""

import sys
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from bvcv_book import explorers
from bvcv_kit.live import draw_as_in_the_book
lazy from bvcv_book.run.kernel import Kernel


def new_shell(kernel: Kernel, scratch: str) -> InteractiveShell:
    class Publisher(DisplayPublisher):
        def publish(self, data: Any, metadata: Any = None, *args: Any, **options: Any) -> None:
            kernel.display(data, metadata)

        def clear_output(self, wait: bool = False) -> None:
            kernel.outputs.clear()

    class Hook(DisplayHook):
        def write_output_prompt(self) -> None:
            pass

        def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
            kernel.display(format_dict, md_dict)

        def finish_displayhook(self) -> None:
            self._is_active = False

    class Compiler(InteractiveShell.compiler_class.klass):  # type: ignore[name-defined,misc]
        def get_code_name(self, *args: Any) -> str:
            return kernel.name_code(f"<cell {kernel.step}>")

    class Shell(InteractiveShell):
        def enable_gui(self, gui: Any = None) -> None:
            pass

        def init_completer(self) -> None:
            pass

        def showtraceback(self, exc_tuple: Any = None, *args: Any, **options: Any) -> None:
            if error := (exc_tuple or sys.exc_info())[1]:
                kernel.report_error(error)

        def showsyntaxerror(self, *args: Any, **options: Any) -> None:
            self.showtraceback()

        showindentationerror = showsyntaxerror

    config = Config()
    config.HistoryManager.enabled = False
    shell = Shell.instance(
        config=config,
        ipython_dir=scratch,
        compiler_class=Compiler,
        display_pub_class=Publisher,
        displayhook_class=Hook,
    )
    draw_as_in_the_book(shell)
    explorers.listen(shell)
    shell.config.InlineBackend.figure_formats = set()
    formatter = shell.display_formatter.mimebundle_formatter  # type: ignore[union-attr]
    formatter.for_type_by_name("matplotlib.figure", "Figure", kernel.draw)
    return shell
