"""Using live cells as a reader does."""

import json
import re

from playwright.sync_api import expect

from bvcv_kit.live.needs import prerequisites

PATIENCE = 120_000
_FINISHED = re.compile("ran|checked|failed|stopped")
_OUTPUT = """cell => [...cell.querySelectorAll('.cell_output > :not(.cover)')].map(block => {
    const image = block.matches('img') ? block : block.querySelector('img');
    if (image) return `figure: ${image.alt} ${block.textContent.trim()}`;
    const rows = [...block.querySelectorAll('tr')].map(r => [...r.cells].map(c => c.textContent));
    const formula = block.querySelector('annotation');
    if (formula) return 'formula';
    return rows.length ? rows.join('\\n') : block.textContent.trim();
})"""


class Cell:
    def __init__(self, element):
        self.element = element
        self.page = element.page
        self.notes = element.locator(".live-notes")
        self.error = element.locator(".live-error")
        self.label = element.locator(".live-state")
        self.editor = element.get_by_role("textbox")

    def button(self, name):
        return self.element.get_by_role("button", name=name, exact=True)

    def unfold(self):
        self.element.evaluate("c => c.querySelectorAll('details').forEach(d => { d.open = true })")

    def start(self, button="Run"):
        self.unfold()
        self.forget_state()
        self.button(button).click()

    def forget_state(self):
        """So that waiting cannot be satisfied by the run before."""
        self.element.evaluate("cell => delete cell.dataset.state")

    def wait(self, state=_FINISHED):
        expect(self.element).to_have_attribute("data-state", state, timeout=PATIENCE)
        return self.element.get_attribute("data-state")

    def run(self, source=None, *, ends="ran"):
        """The cell's output, once it has ended as expected."""
        if source is not None:
            self.type(source)
        self.start()
        assert self.wait() == ends, self.element.text_content()
        return self.output

    def check(self, source=None):
        if source is not None:
            self.type(source)
        self.start("Check")
        assert self.wait() == "checked", self.element.text_content()
        return self.notes.inner_text()

    def type(self, source):
        self.unfold()
        self.button("Edit").click()
        expect(self.editor).to_be_focused(timeout=PATIENCE)
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    @property
    def output(self):
        return self.element.evaluate(_OUTPUT)

    @property
    def drawings(self):
        script = """cell => Promise.all([...cell.querySelectorAll('.cell_output img')]
            .map(async image => (await (await fetch(image.src)).text()).trim()))"""
        return self.element.evaluate(script)


class Lesson:
    def __init__(self, page, url, local_kernel=None):
        self.page = page
        if local_kernel:
            offer_kernel(page, local_kernel)
        page.goto(url)
        self.bar = page.get_by_role("region", name="Live code")
        self.status = self.bar.get_by_role("status")

    def __getitem__(self, key):
        tools = self.page.locator(f'.live-tools[data-key$="{key}"]')
        return Cell(self.page.locator(".cell").filter(has=tools))

    def holding(self, text):
        """The one cell whose code now holds `text`, wherever it is and whatever it holds later."""
        tools = self.page.locator(".cell_input", has_text=text).locator(".live-tools")
        return self[tools.get_attribute("data-key")]

    def cells(self):
        """Each live cell, with the libraries that it and its prerequisites need."""
        data = json.loads(self.page.locator("script.live-data").text_content())["cells"]
        return [
            (
                self[cell["key"]],
                {name for step in prerequisites(data, [n]) for name in data[step]["libraries"]},
            )
            for n, cell in enumerate(data)
            if "key" in cell
        ]

    def exercises(self):
        cells = self.page.locator(".exercise-cell").all()
        return {label: self[label] for label in (c.get_attribute("data-exercise") for c in cells)}

    def restart(self):
        self.bar.get_by_role("button", name="Restart").click()
        expect(self.status).to_contain_text("Restarted", timeout=PATIENCE)


def offer_kernel(page, local_kernel):
    """What the preview server adds to each page."""
    data = json.dumps(local_kernel)
    tag = f'<script type="application/json" id="bvcv-local-kernel">{data}</script>'
    page.add_init_script(
        "addEventListener('readystatechange', () => "
        f"document.head.insertAdjacentHTML('beforeend', {json.dumps(tag)}), "
        "{once: true, capture: true})"
    )


def origin(url):
    return re.match(r"http://[^/]+", url)[0]


def differences(cells, *, with_drawings=False):
    """Runs the cells from last to first, so each must find for itself what it needs."""

    def shown(cell):
        return cell.output, cell.drawings if with_drawings else None

    built = [shown(cell) for cell in cells]
    found = []
    for cell, before in reversed([*zip(cells, built, strict=True)]):
        cell.start()
        if cell.wait() != "ran":
            found.append(cell.element.text_content())
        elif (after := shown(cell)) != before:
            change = (
                f"{before[0]} became {after[0]}" if before[0] != after[0] else "drawn otherwise"
            )
            found.append(f"{cell.element.locator('pre').first.text_content()}\n{change}")
    return found


def stop_a_loop_then_restart(lesson):
    cell = lesson.holding("'scratch'")
    cell.type("kept = 7\nprint('looping')\nwhile True: pass")
    cell.start()
    expect(cell.element.locator(".cell_output")).to_contain_text("looping", timeout=PATIENCE)
    # With the page's clock held, the interrupt must work: the page never gives up on it.
    lesson.page.clock.install(time=0)
    lesson.page.clock.pause_at(3600)
    cell.button("Stop").click()
    cell.wait("stopped")
    lesson.page.clock.resume()
    assert cell.run("print(kept, size)") == ["7 3"]
    lesson.restart()
    expect(lesson.holding("log = []").label).to_be_empty()
    assert cell.run("print('kept' in globals(), size)") == ["False 3"]
