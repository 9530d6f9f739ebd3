"""How the playground calls `lecturelib.plain`. The page shows these files too."""

from lecturelib.playground.learners import (
    bayes,
    boosting,
    forests,
    neighbours,
    network,
    svm,
    tree,
    units,
)

LEARNERS = {
    "linear": units.LINEAR_UNIT,
    "logistic": units.LOGISTIC_UNIT,
    "network": network.NETWORK,
    "bayes": bayes.NAIVE_BAYES,
    "svm": svm.SVM,
    "neighbours": neighbours.NEIGHBOURS,
    "tree": tree.TREE,
    "bagging": forests.BAGGING,
    "forest": forests.FOREST,
    "adaboost": boosting.ADABOOST,
    "boosting": boosting.GRADIENT_BOOSTING,
}
