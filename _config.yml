title: Bias, Variance and Cross-Validation
author: The Bias, Variance and Cross-Validation authors
copyright: "2027"

execute:
  timeout: 60 # seconds for one cell

# Optional. On GitHub Actions the address is found by itself.
# repository:
#   url: https://github.com/OWNER/NAME
#   branch: main
# launch_buttons:
#   binderhub_url: https://mybinder.org

bvcv:
  # Where a reader's browser gets matplotlib and scikit-learn, when a cell needs them.
  pyodide_distribution: https://cdn.jsdelivr.net/pyodide/v{version}/full/
  # Libraries imported once, in the process that each page's kernel is forked from.
  preload:
    - matplotlib.pyplot
    - matplotlib.backends.backend_agg
    - matplotlib.backends.backend_svg
    - sklearn.datasets
    - sklearn.linear_model
    - sklearn.model_selection
    - sklearn.tree

bibtex_bibfiles:
  - book/pages/references.bib

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath, smartquotes]

latex:
  use_jupyterbook_latex: false

sphinx:
  config:
    # In place of Jupyter Book's list, most of which would add scripts to every page.
    extensions:
      - jupyter_book
      - myst_nb
      - sphinx_external_toc
      - sphinx_thebe
      - sphinxcontrib.bibtex
      - bvcv_book
    html_theme: bvcv
    html_theme_options: {}
    language: en
    bibtex_reference_style: author_year
    bibtex_default_style: plain
    math_numfig: true
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
