"""An exercise in the page."""

import json
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from bvcv_book.exercises.source import Marking, exercises_in, marking
from bvcv_book.render.html import element, folded, json_script
from bvcv_book.render.state import executed, records

logger = logging.getLogger(__name__)

_CURRENT = "bvcv_exercise"


class Exercise(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True
    has_content = True
    option_spec: ClassVar = {"label": directives.unchanged, "solution": directives.unchanged}

    def run(self) -> list[nodes.Node]:
        label = self.options.get("label", "")
        code = self._marking(label)
        number = self.env.new_serialno("exercise") + 1
        title, _ = self.parse_inline(self.arguments[0], lineno=self.lineno)
        heading = element(
            "h3",
            nodes.inline("", f"Exercise {number}", classes=["exercise-number"]),
            nodes.Text(" "),
            *title,
            classes=["exercise-title"],
        )
        self.env.temp_data[_CURRENT] = {"label": label, "code": code, "hints": 0}
        box = element("div", heading, *self.parse_content_to_nodes(), classes=["exercise"])
        del self.env.temp_data[_CURRENT]
        if code:
            self._add_marking(box, label, code)
        self._make_linkable(box, label, "".join(part.astext() for part in title))
        return [box]

    def _marking(self, label: str) -> Marking | None:
        book = executed(self.env.app)
        blocks = (block for _, block in exercises_in(book.page(self.env.docname)))
        block = next((block for block in blocks if block.options.get("label") == label), None)
        try:
            return marking(block, book.snippets) if block else None
        except LookupError:
            # Reported already, when the page was read.
            return None

    def _add_marking(self, box: nodes.Element, label: str, code: Marking) -> None:
        answers = [
            n for n in box.children if isinstance(n, nodes.Element) and "answer" in n["classes"]
        ]
        if not answers:
            answers.append(folded("Solution", [], ["answer"]))
            box += answers[0]
        answers[0].insert(1, nodes.literal_block(code.solution, code.solution, language="python"))
        checks = json.dumps({"checks": code.checks, "solution": code.solution_path})
        box += json_script(checks, "exercise-checks")
        records(self.env)["exercises"].setdefault(self.env.docname, []).append(label)

    def _make_linkable(self, box: nodes.Element, label: str, title: str) -> None:
        if not label:
            return
        std: Any = self.env.get_domain("std")
        if label in std.anonlabels:
            logger.warning("the label %s is used twice", label, location=self.get_location())
            return
        box["ids"].append(label)
        std.note_hyperlink_target(label, self.env.docname, label, title)


class _Part(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        if _CURRENT not in self.env.temp_data:
            raise self.error(f"{{{self.name}}} belongs inside an {{exercise}}")
        return self.shown(self.env.temp_data[_CURRENT])

    def shown(self, exercise: dict[str, Any]) -> list[nodes.Node]:
        return []


class Checks(_Part):
    """Shows nothing: the exercise hands its text to the Check button."""


class Starter(_Part):
    def shown(self, exercise: dict[str, Any]) -> list[nodes.Node]:
        if not (code := exercise["code"]):
            return []
        listing = nodes.literal_block(code.starter, code.starter, language="python")
        source = element("div", listing, classes=["cell_input"])
        classes = ["cell", "exercise-cell"]
        return [element("div", source, classes=classes, data_exercise=exercise["label"])]


class Hint(_Part):
    def shown(self, exercise: dict[str, Any]) -> list[nodes.Node]:
        exercise["hints"] += 1
        return [folded(f"Hint {exercise['hints']}", self.parse_content_to_nodes(), ["hint"])]


class Solution(_Part):
    def shown(self, exercise: dict[str, Any]) -> list[nodes.Node]:
        return [folded("Solution", self.parse_content_to_nodes(), ["answer"])]
