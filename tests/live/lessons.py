"""The small book's pages."""

from support import cell

MODULES = {
    "data/rows.txt": "3 1 2\n",
    # `cycler` stands for matplotlib: it is in Pyodide's list, depends on `six`, and is pure Python.
    "bvcv_snippets/heavy.py": "import cycler\n\n\ndef keys():\n    return cycler.__name__\n",
    "bvcv_snippets/light.py": (
        "def double(x):\n    return 2 * x\n\n\n"
        "def keys_later():\n    from bvcv_snippets.heavy import keys\n\n    return keys()\n"
    ),
}

_FIGURE = """```{code-cell} ipython3
---
tags: [hide-input]
mystnb:
  figure:
    name: fig-story-line
    caption: The first draws.
  image:
    alt: A jagged line.
---
import numpy as np
from bvcv_snippets.plots import panels

panels().plot(first);
```
"""

_QUESTION = """:::{predict} q-story-total
:answer: {eval}`total`
:tolerance: 1
:reveal:
What is the total?

> It is the sum.
:::
"""

EXERCISE = '''::::{exercise} Double it
:label: ex-story-double
:solution: light.double

Double the number.

```{starter}
def double(x):
    return ...
```

:::{hint}
Multiply.
:::

```{checks}
CASES = [(1,), (3,), (5,)]

def wrong_square(x):
    """You squared it."""
    return x * x
```
::::
'''

LESSONS = {
    "story": "\n".join(
        [
            "# A story\n",
            cell("import numpy as np\nfrom bvcv_snippets import table\nSEED = 0", "parameters"),
            cell("rng = np.random.RandomState(SEED)\nsize = 3\nlog = []"),
            cell("first = rng.randint(100, size=size)\nlog.append('a')\nprint(first)"),
            cell("offset = rng.randint(100)", "remove-cell"),
            cell("unused = 'never sent to readers'", "remove-cell"),
            _FIGURE,
            "The draws are small.\n",
            cell("assert size == 3 and rng.rand() < 1, 'The draws are small'", "claims"),
            cell(
                "second = rng.randint(100, size=size) + offset\nlog.append('b')\nprint(second, log)"
            ),
            cell("display(table({'n': [1, 2], 'half': [0.5, 1.0]}))\nprint('then')\nlen(log)"),
            cell("print(open('../data/rows.txt').read())"),
            _QUESTION,
            cell("total = sum(range(size))\nprint('total', total)"),
            cell("print('scratch')"),
            "## Exercises\n",
            EXERCISE,
        ]
    ),
    "libraries": "\n".join(
        [
            "# Libraries\n",
            cell("import numpy as np\nfrom bvcv_snippets.light import keys_later"),
            cell("import numpy as np\nfrom bvcv_snippets.heavy import keys\nprint(keys())"),
            cell("print('later', keys_later())"),
            cell("print(np.arange(3))"),
            "## Exercises\n",
            EXERCISE.replace("story", "libraries").replace("CASES", "import cycler\n\nCASES"),
        ]
    ),
}
