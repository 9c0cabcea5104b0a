"""The four question directives, and the cover over an output that a question asks about."""

from collections import defaultdict

from docutils import nodes
from docutils.statemachine import StringList
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from bvcv_book.questions.checks import check_values, next_code_cell
from bvcv_book.questions.forms import Form
from bvcv_book.questions.model import FORMS, Part, Question
from bvcv_book.questions.parse import page_questions
from bvcv_book.questions.tags import tag
from bvcv_book.render.state import executed

logger = logging.getLogger(__name__)


class QuestionDirective(SphinxDirective):
    """Only marks the place: the question itself is read from the executed page."""

    optional_arguments = 1
    final_argument_whitespace = True
    has_content = True

    def run(self) -> list[nodes.Node]:
        label = " ".join(self.arguments)
        page = executed(self.env.app).page(self.env.docname)
        found = [pair for pair in page_questions(page) if pair[1].label == label]
        if not found:
            raise self.error("a question must open on a line of its own, in the page itself")
        index, question = found[0]
        if self._is_sound(index, question):
            node = Form(question, self._render).build()
            node["reveals"] = question.reveals
        else:
            # The book will not be published, but faults in the maths and links should show now.
            node = tag("div", *(child for part in question.parts for child in self._render(part)))
        node["ids"] = [label]
        self.set_source_info(node)
        targets = self.env.domaindata["std"]
        targets["labels"][label] = (self.env.docname, label, "this question")
        targets["anonlabels"][label] = (self.env.docname, label)
        return [node]

    def _is_sound(self, index: int, question: Question) -> bool:
        book = executed(self.env.app)
        page = book.page(self.env.docname)
        lacks_values = book.outcomes[page.docname].problems
        if lacks_values or any(question.line <= f.line <= question.end_line for f in page.faults):
            return False
        problems = list(check_values(question, next_code_cell(page, index)))
        for line, cause in problems:
            logger.warning("%s", cause, location=(page.docname, line))
        return not problems

    def _render(self, part: Part) -> list[nodes.Node]:
        holder = nodes.Element()
        lines = StringList(part.text.split("\n"))
        self.state.nested_parse(lines, part.line - self.lineno - 1, holder)
        return holder.children


def _cover_outputs(app: Sphinx, doctree: nodes.document) -> None:
    waiting: list[str] = []
    for node in list(doctree.findall(nodes.Element)):
        if node.get("reveals"):
            waiting.append(node["ids"][0])
        elif waiting and node.get("nb_element") == "cell_code_output":
            node["classes"].append("revealed-later")
            note = tag("span", "Covered until you answer")
            skip = tag("button", "Skip and show", type="button")
            node.insert(0, tag("div", note, skip, css="cover", data_questions=" ".join(waiting)))
            waiting = []


def _check_labels(app: Sphinx, *_: object) -> None:
    """On every build and at every use, so that all the pages in a clash are read again."""
    uses = defaultdict(list)
    for page in executed(app).pages.values():
        for _index, question in page_questions(page):
            uses[question.label].append((page.docname, question.line))
    for label, places in uses.items():
        for place in places if label and len(places) > 1 else []:
            others = ", ".join(f"{name}.md:{n}" for name, n in places if (name, n) != place)
            logger.warning("the label %s is also used at %s", label, others, location=place)


def setup(app: Sphinx) -> None:
    for form in FORMS:
        app.add_directive(form, QuestionDirective)
    app.connect("env-updated", _check_labels)
    app.connect("doctree-read", _cover_outputs)
