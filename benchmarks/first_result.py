"""From a click to the first NumPy result, beside JupyterLite's REPL; and a small cell after that.

Both sides run the same line, on the same self-hosted Pyodide and NumPy, from one loopback host.
Our clock starts at the press of Run, and the peer's as a link to its REPL with that line opens.
"""

import hashlib
import json
import re
import shutil
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from statistics import median
from urllib.parse import quote

import yaml
from playwright.sync_api import Page, sync_playwright

from benchmarks.common import BIN, ROOT, Row, run
from benchmarks.host import hosted
from bvcv_book.assets import node_modules, prepared
from bvcv_book.book import load_book
from bvcv_book.browser import LOOPBACK_ONLY, find_chromium
from bvcv_book.files import content_digest, digest

PEER = ("jupyterlite-core==0.9.0", "jupyterlite-pyodide-kernel==0.9.0")
CODE = "import numpy as np; print('sum', np.arange(10).sum())"
RESULT = "sum 45"
REPEATS = 5
PRESSES = 30
_LESSON = f"# First result\n\n```{{code-cell}} ipython3\n{CODE}\n```\n"

# Each gives the milliseconds until the frame that shows the result.
_PRESS_RUN = """async (result) => {
  const cell = document.querySelector(".cell");
  const started = performance.now();
  await new Promise((done) => {
    new MutationObserver((_, observer) => {
      if (!/ran|failed/.test(cell.dataset.state)) return;
      observer.disconnect();
      requestAnimationFrame(done);
    }).observe(cell, { attributeFilter: ["data-state"] });
    cell.querySelector('[data-do="run"]').click();
  });
  const printed = cell.querySelector(".cell_output").textContent.trim();
  if (cell.dataset.state !== "ran" || printed !== result) throw new Error(cell.textContent);
  return performance.now() - started;
}"""
_PEER_PRINTED = """(result) =>
  document.querySelector(".jp-OutputArea-output")?.textContent.includes(result) && performance.now()
"""


def measure(folder: Path) -> Iterator[Row]:
    times = defaultdict(list)
    _build_ours(folder / "book", folder / "sites/ours")
    shutil.copytree(_peer_site(), folder / "sites/peer")
    sides: dict[str, Callable[[Page, str], float]] = {"ours": _ours, "peer": _peer}
    with hosted(folder / "sites", compress=False) as host, sync_playwright() as playwright:
        for repeat, side in product(range(REPEATS), sides):
            # A profile on disk: one in memory is too small to cache the WebAssembly.
            with playwright.chromium.launch_persistent_context(
                folder / f"{side}-{repeat}", executable_path=find_chromium(), args=[LOOPBACK_ONLY]
            ) as profile:
                for visit in ("cold", "warm"):
                    with profile.new_page() as page:
                        times[side, visit].append(sides[side](page, host.url))
                        if (side, visit) == ("ours", "warm"):
                            times[side, "running"] += [_press(page) for _ in range(PRESSES)]
    for visit, goal in [("cold", 5), ("warm", 7)]:
        ours, peer = (median(times[side, visit]) for side in sides)
        yield Row(f"First live result, {visit}", ours, "s", goal, peer)
    yield Row("A small cell, once the kernel is up", median(times["ours", "running"]), "s", 0.1)


def _ours(page: Page, url: str) -> float:
    page.goto(f"{url}/ours/lessons_src/first.html")
    return _press(page)


def _press(page: Page) -> float:
    return float(page.evaluate(_PRESS_RUN, RESULT)) / 1000


def _peer(page: Page, url: str) -> float:
    page.goto(f"{url}/peer/repl/index.html?kernel=python&code={quote(CODE)}")
    printed = page.wait_for_function(_PEER_PRINTED, arg=RESULT, polling=20, timeout=400_000)
    return float(printed.json_value()) / 1000


def _build_ours(root: Path, out: Path) -> None:
    config = load_book(ROOT).config
    config.update(bibtex_bibfiles=["none.bib"], bvcv={})
    (root / "lessons_src").mkdir(parents=True)
    (root / "none.bib").touch()
    (root / "_config.yml").write_text(yaml.safe_dump(config))
    (root / "_toc.yml").write_text("format: jb-book\nroot: lessons_src/first\n")
    (root / "lessons_src/first.md").write_text(_LESSON)
    run(BIN / "bvcv", "build", root, "--out", out)


def _peer_site() -> Path:
    core = node_modules(load_book(ROOT)) / "pyodide"
    numpy = json.loads((ROOT / "book/web/runtime-lock.json").read_bytes())["numpy"]["version"]

    def install(folder: Path) -> None:
        run(sys.executable, "-m", "venv", folder / "venv")
        run(folder / "venv/bin/python", "-m", "pip", "install", *PEER)
        build = ["build", "--apps=repl", "--no-sourcemaps", f"--lite-dir={folder / 'empty'}"]
        (folder / "empty").mkdir()
        run(folder / "venv/bin/jupyter-lite", *build, f"--output-dir={folder}/site", cwd=folder)
        _add_pyodide(core, numpy, folder / "site/pyodide")
        file = folder / "site/jupyter-lite.json"
        settings = json.loads(file.read_bytes())
        plugins = settings["jupyter-config-data"].setdefault("litePluginSettings", {})
        kernel = plugins.setdefault("@jupyterlite/pyodide-kernel-extension:kernel", {})
        kernel.update(pyodideUrl="./pyodide/pyodide.mjs", disablePyPIFallback=True)
        file.write_text(json.dumps(settings))

    key = digest(PEER, numpy, content_digest(core / "pyodide-lock.json"))
    return prepared("peers", key, install) / "site"


def _add_pyodide(core: Path, numpy: str, folder: Path) -> None:
    """The same core, with NumPy and what IPython needs beside it, at the lock's versions."""
    shutil.copytree(core, folder)
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    packages, info = lock["packages"], lock["info"]
    packages["numpy"]["version"] = numpy
    # The peer's kernel asks for `comm`, which its users get from PyPI.
    comm = {"name": "comm", "version": "0.2.3", "imports": ["comm"], "depends": []}
    packages.setdefault("comm", packages["six"] | comm)
    names = ["numpy", "micropip", "ipython", "jedi", "comm"]
    for name in names:
        names += sorted({_key(other) for other in packages[name]["depends"]} - set(names))
    download = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    download += [f"--python-version={info['python']}", f"--dest={folder}"]
    download += [f"--platform=pyemscripten_{info['abi_version']}_wasm32"]
    run(*download, *(f"{name}=={packages[name]['version']}" for name in names))
    for wheel in folder.glob("*.whl"):
        sha256 = hashlib.sha256(wheel.read_bytes()).hexdigest()
        packages[_key(wheel.name.partition("-")[0])].update(file_name=wheel.name, sha256=sha256)
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))


def _key(name: str) -> str:
    return re.sub(r"[_.]", "-", name.lower())
