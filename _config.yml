title: Supervised Classification
author: the lecturelib authors
copyright: "2026"
only_build_toc_files: true
exclude_patterns: [".*", _build, _ext, benchmarks, docs, exercises, lecturelib, node_modules, tests, tools]

# Give the address of the GitHub repository here, and each notebook gains a link to Binder.
repository:
  url: ""
  branch: main

# Give the published site's address here, and each downloaded notebook installs
# lecturelib where it is missing, as on Colab.
html:
  baseurl: ""

execute:
  execute_notebooks: cache # _ext/lecturebook/execution.py fills the cache
  timeout: 600
  stderr_output: error

parse:
  myst_enable_extensions: [colon_fence, dollarmath]

latex:
  latex_engine: xelatex
  use_jupyterbook_latex: false
  latex_documents:
    targetname: book.tex

sphinx:
  local_extensions:
    lecturebook: _ext
  recursive_update: true
  config:
    extensions: # in place of Jupyter Book's list, much of which serves its own theme
      - jupyter_book
      - myst_nb
      - sphinx_comments
      - sphinx_copybutton
      - sphinx_external_toc
      - sphinx_exercise
      - sphinx_proof
      - sphinx-mathjax-offline
      - lecturebook
    html_theme: lecturebook
    html_permalinks_icon: "#"
    html_secnumber_suffix: " "
    mathjax3_config:
      chtml: { matchFontHeight: false, scale: 1.12 }
      options: { menuOptions: { settings: { inTabOrder: false } } }
    language: en
    math_eqref_format: "({number})"
    myst_heading_anchors: 3
    nb_merge_streams: true
    nb_render_markdown_format: myst
    exercise_style: solution_follow_exercise
    proof_minimal_theme: true
    toc_object_entries: false
    add_module_names: false
    latex_domain_indices: false
    latex_elements:
      papersize: a4paper
      extraclassoptions: openany,oneside
      fvset: \fvset{fontsize=\footnotesize} # so that 88 columns fit
      makeindex: ""
      printindex: ""
      preamble: |
        \usepackage{needspace,newunicodechar}
        % A box stays on one page.
        \AddToHook{env/sphinxadmonition/before}{\par\medskip\noindent\minipage{\linewidth}}
        \AddToHook{env/sphinxadmonition/after}{\endminipage\par\medskip}
        \newunicodechar{ₙ}{\textsubscript{n}}
        \newunicodechar{ₘ}{\textsubscript{m}}
        \newunicodechar{ⱼ}{\textsubscript{j}}
        \newunicodechar{ᵗ}{\textsuperscript{t}}
        \newunicodechar{ᵀ}{\textsuperscript{T}}
