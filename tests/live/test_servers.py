"""The local Jupyter server, and a BinderHub played by a mock in front of it."""

import json
import re
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import expect

from bvcv_book.assets import node_modules
from bvcv_book.book import load_book
from bvcv_book.live.jupyter import local_jupyter
from bvcv_book.source.newer_python import READERS_PYTHON
from live.reader import PATIENCE, differences, origin, stop_a_loop_then_restart
from support import ROOT, SmallBook, snapshot

BUILD = "/build/gh/school/book/spring"
UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}


def ask(kernel, method, path, **headers):
    connection = HTTPConnection(urlsplit(kernel["url"]).netloc, timeout=120)
    connection.request(
        method, path, headers={"Authorization": f"token {kernel['token']}"} | headers
    )
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def events(*phases):
    return "".join(f"data: {json.dumps(phase)}\n\n" for phase in phases).encode()


def test_the_local_kernel_is_the_default_and_matches_the_book(page, open_lesson, local_kernel):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    lesson = open_lesson(local_kernel=local_kernel)
    assert not differences([cell for cell, _ in lesson.cells()], with_drawings=True)
    expect(lesson.bar.get_by_label("Kernel")).to_have_value("local")
    assert not [url for url in asked if "pyodide" in url]
    assert "You squared it" in lesson["ex-story-double"].check("def double(x): return x * x")

    cell = lesson.holding("rows.txt")
    cell.run("x = 1\nx / 0", ends="failed")
    expect(cell.error).to_contain_text("This cell, line 2")
    expect(cell.element.locator(".live-blamed")).to_have_text("x / 0")
    assert len("".join(cell.run("for n in range(10**4): print(n)"))) < 20_000
    expect(cell.notes).to_contain_text("too much output")
    cell.run("import os\nos._exit(1)", ends="failed")
    expect(cell.notes).to_contain_text("Python stopped")

    where = "import sys, bvcv_snippets.light\nprint(sys.platform, size)"
    assert cell.run(where) == [f"{sys.platform} 3"]
    lesson.bar.get_by_label("Kernel").select_option("This browser")
    assert cell.run() == ["emscripten 3"]


def test_stop_restart_and_leaving_with_the_local_kernel(page, open_lesson, local_kernel):
    def kernels():
        return {
            kernel["id"] for kernel in json.loads(ask(local_kernel, "GET", "/api/kernels").body)
        }

    others = kernels()
    stop_a_loop_then_restart(open_lesson(local_kernel=local_kernel))
    assert kernels() - others
    page.reload()
    page.evaluate(
        """async ([kernel, others]) => {
            const headers = {Authorization: `token ${kernel.token}`};
            const list = async () => (await fetch(`${kernel.url}api/kernels`, {headers})).json();
            const isGone = async () => (await list()).every(k => others.includes(k.id));
            for (let n = 0; n < 5000 && !(await isGone()); n++);
        }""",
        [local_kernel, list(others)],
    )
    assert not kernels() - others


def test_other_origins_hosts_and_tokens_are_refused(live_book, local_kernel):
    ours = origin(live_book.url)
    started = ask(local_kernel, "POST", "/api/kernels", Origin=ours)
    assert started.status == 201
    assert not started.getheader("Set-Cookie")
    path = f"/api/kernels/{json.loads(started.body)['id']}"
    assert ask(local_kernel, "GET", f"{path}/channels", Origin=ours, **UPGRADE).status == 101
    for headers in (
        {"Origin": f"{ours}0"},
        {"Origin": "http://other.invalid"},
        {"Origin": "null"},
        {"Host": "other.invalid"},
        {"Authorization": "token wrong"},
        {"Authorization": ""},
    ):
        assert ask(local_kernel, "POST", "/api/kernels", **headers).status in (403, 404), headers
        assert ask(local_kernel, "GET", f"{path}/channels", **headers, **UPGRADE).status == 403
    assert ask(local_kernel, "DELETE", path).status == 204
    token = local_kernel["token"].encode()
    assert not [name for name, content in snapshot(live_book.root).items() if token in content]


def test_a_stopped_server_is_explained(open_lesson, live_book, local_kernel):
    with local_jupyter(live_book.root, [origin(live_book.url)]) as stopped:
        assert stopped["token"] != local_kernel["token"]
    cell = open_lesson(local_kernel=stopped).holding("first =")
    built = cell.output
    assert cell.run(ends="failed") == built
    expect(cell.notes).to_contain_text("bvcv serve")


def test_killing_the_parent_leaves_no_process_and_no_token(tmp_path):
    script = (
        "import json, pathlib\n"
        "from bvcv_book.live.jupyter import local_jupyter\n"
        "with local_jupyter(pathlib.Path.cwd(), []) as kernel:\n"
        "    print(json.dumps(kernel), flush=True)\n"
        "    input()\n"
    )
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, **pipes) as parent:
        kernel = json.loads(parent.stdout.readline())
        assert ask(kernel, "POST", f"/api/kernels?token={kernel['token']}").status == 201
        children = psutil.Process(parent.pid).children(recursive=True)
        assert len(children) == 2
        assert not [c for c in children if kernel["token"] in str([c.cmdline(), c.environ()])]
        listening = [c.laddr.ip for c in children[0].net_connections() if c.status == "LISTEN"]
        assert listening == ["127.0.0.1"]
        parent.kill()
        # The pipe ends only when every process that holds it has.
        assert kernel["token"].encode() not in parent.stderr.read()
    _, left = psutil.wait_procs(children, timeout=3)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in left)


def test_binder_is_asked_only_when_chosen(open_lesson, local_kernel, other_host):
    lesson = open_lesson()
    cell = lesson.holding("second =")
    built = cell.output
    cell.button("Edit").click()
    lesson.bar.get_by_label("Kernel").select_option("BinderHub")
    expect(lesson.status).to_contain_text("Run a cell", timeout=PATIENCE)
    assert not other_host.asked

    other_host.files[BUILD] = events({"phase": "failed", "message": "No such branch"})
    assert cell.run(ends="failed") == built
    expect(cell.notes).to_contain_text("No such branch")

    other_host.files[BUILD] = events(
        {"phase": "building", "message": "Step 1"}, {"phase": "ready", **local_kernel}
    )
    assert cell.run() == built
    lesson.bar.get_by_role("button", name="Restart").click()
    assert cell.run("import sys\nprint(sys.platform)") == [sys.platform]
    assert other_host.asked == [BUILD, BUILD]


def test_the_python_that_cells_are_held_to_is_the_browsers_and_binders():
    lock = json.loads((node_modules(load_book(ROOT)) / "pyodide/pyodide-lock.json").read_bytes())
    assert lock["info"]["python"].startswith(f"{READERS_PYTHON}.")
    assert (ROOT / "binder/runtime.txt").read_text() == f"python-{READERS_PYTHON}\n"


def test_binder_installs_the_versions_that_the_book_is_built_with():
    lock = (ROOT / "requirements/lock.txt").read_text(encoding="utf-8")
    locked = {line.rstrip(" \\") for line in lock.splitlines()}
    wanted = re.findall(
        r"(?m)^\w.*", (ROOT / "binder/requirements.txt").read_text(encoding="utf-8")
    )
    assert wanted
    assert set(wanted) <= locked


def test_bad_settings_are_refused(tmp_path, monkeypatch):
    config = {
        "bvcv": {"pyodide_distribution": "nowhere"},
        "launch_buttons": {"binderhub_url": "hub"},
    }
    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)
    result = SmallBook(
        tmp_path, {"a": "# A\n\n```{thebe-button}\n```\n"}, config=config
    ).try_build()
    assert result.returncode == 1
    for setting in ("pyodide_distribution", "binderhub_url"):
        assert re.search(rf"_config.yml:\d+: `{setting}` must be an http", result.stderr)
    assert "`repository: url`" in result.stderr
    assert "a.md:3: {thebe-button} is not needed" in result.stderr
