"""Every algorithm of the book, as the book prints it, with NumPy alone.

Each file holds one idea, in the symbols of its chapter. Few of the functions check
their arguments; the estimators in `lecturelib.models` do, and are faster.

1. Evaluation: `confusion`, `curves`, `resampling`
2. Bayes decisions: `decisions`
3. Linear units: `activations`, `units`, `basis`
4. Multilayer perceptrons: `network`, `backprop`, `gradient_check`, `training`.
   Automatic differentiation: `autodiff`, `forward_mode`, `dropout`
5. Naive Bayes: `naive_bayes`, `densities`, `discretisation`, `reliability`.
   Logistic regression: `logistic`, `optimisers`, `iterative_scaling`
6. Support vector machines: `smo`, `kernels`, `svm`, `multiclass`, `platt`
7. Neighbours and trees: `neighbours`, `impurity`, `splits`, `trees`, `pruning`.
   Ensembles: `bagging` (with random forests), `adaboost`.
   Metrics and calibration: `probability_metrics`, `isotonic`.
   Gradient boosting: `regression_trees`, `gradient_boosting`
"""
