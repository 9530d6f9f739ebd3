format: jb-book
root: book/index
parts:
  - caption: Chapters
    numbered: 2
    chapters:
      - file: book/01-evaluation/evaluation
      - file: book/02-bayes-decision/bayes-decision
      - file: book/03-linear-units/linear-units
      - file: book/04-mlp/index
        sections:
          - file: book/04-mlp/mlp
          - file: book/04-mlp/autodiff
      - file: book/05-naive-bayes-vs-logistic/index
        sections:
          - file: book/05-naive-bayes-vs-logistic/naive-bayes
          - file: book/05-naive-bayes-vs-logistic/logistic-regression
          - file: book/05-naive-bayes-vs-logistic/head-to-head
      - file: book/06-svm/index
        sections:
          - file: book/06-svm/margins
          - file: book/06-svm/kernels
          - file: book/06-svm/regression-and-limits
      - file: book/07-comparison/index
        sections:
          - file: book/07-comparison/neighbours-and-trees
          - file: book/07-comparison/ensembles
          - file: book/07-comparison/metrics-and-calibration
          - file: book/07-comparison/the-study
          - file: book/07-comparison/gradient-boosting
  - caption: Experiments
    chapters:
      - file: book/playground
      - file: book/project
  - caption: Reference
    chapters:
      - file: book/reference/notation
      - file: book/reference/glossary
      - file: book/reference/api/index
        sections:
          - file: book/reference/api/plain
          - file: book/reference/api/evaluation
          - file: book/reference/api/decision
          - file: book/reference/api/calibration
          - file: book/reference/api/models
          - file: book/reference/api/datasets
          - file: book/reference/api/figures
          - file: book/reference/api/study
          - file: book/reference/api/course
      - file: book/reference/bibliography
      - file: book/reference/acknowledgements
