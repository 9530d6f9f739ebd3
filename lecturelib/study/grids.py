"""The paper's ten learners and two newer ones, with the settings of each preset.

For the ten, `paper` is the grid of Caruana and Niculescu-Mizil (2006); the other
presets thin it out. Each function takes the preset and the shape (n, d) of the training
inputs.
"""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import numpy as np

from lecturelib import models
from lecturelib.study import shortcuts
from lecturelib.study.learners import Batch, Entrant

Value = TypeVar("Value")

CRITERIA = ("gini", "entropy", "gain_ratio", "error", "kearns_mansour")
# Ten styles of tree, in place of the paper's ten from Buntine's IND package.
# Each prunes or bounds its leaves: a perfect tree would end boosting in one round.
STYLES: tuple[dict[str, Any], ...] = (
    {"criterion": "kearns_mansour", "pruning": "pessimistic", "smoothing": "bayes"},
    {"criterion": "gini", "ccp_alpha": 0.001},
    {"criterion": "entropy", "min_weight_fraction_leaf": 0.002, "smoothing": "laplace"},
    {"criterion": "gini", "pruning": "pessimistic", "smoothing": "laplace"},
    {
        "criterion": "gain_ratio",
        "pruning": "pessimistic",
        "min_weight_fraction_leaf": 0.0005,
    },
    {
        "criterion": "entropy",
        "ccp_alpha": 0.001,
        "smoothing": "bayes",
        "prior_weight": 8,
    },
    {"criterion": "kearns_mansour", "ccp_alpha": 0.002, "smoothing": "bayes"},
    {"criterion": "gini", "min_weight_fraction_leaf": 0.005, "smoothing": "bayes"},
    {"criterion": "error", "ccp_alpha": 0.0005, "smoothing": "laplace"},
    {"criterion": "entropy", "ccp_alpha": 0.002, "smoothing": "bayes"},
)


def _pick(preset: str, *, quick: Value, standard: Value, paper: Value) -> Value:
    return {"quick": quick, "standard": standard, "paper": paper}[preset]


def _tens(least: int, most: int) -> list[float]:
    return [float(f"1e{power}") for power in range(least, most + 1)]


def _doublings(most: int) -> list[int]:
    return [2**power for power in range(1, most.bit_length())]


def _spread(most: int, count: int) -> list[int]:
    """Return `count` whole numbers from 1 to `most`, in nearly equal ratios."""
    values = [1]
    while values[-1] < most:
        ratio = (most / values[-1]) ** (1 / (count - len(values)))
        values.append(max(values[-1] + 1, round(values[-1] * ratio)))
    return values


def _each_alone(settings: Iterable[Any]) -> Iterator[Batch]:
    return (Batch([setting]) for setting in settings)


def _svm(preset: str, n: int, d: int) -> Iterator[Batch]:
    def path(Cs: list[float], **kernel: Any) -> Batch:
        return Batch([models.SVC(C=C, **kernel) for C in Cs], shortcuts.over_C)

    every_C = _tens(-7, 3)
    Cs = _pick(preset, quick=_tens(-3, -1), standard=_tens(-3, 0), paper=every_C)
    yield path(Cs, kernel="linear")
    Cs = _pick(preset, quick=[], standard=_tens(-1, 1), paper=every_C)
    for degree in _pick(preset, quick=[], standard=[2, 3], paper=[2, 3]):
        yield path(Cs, kernel="poly", degree=degree, coef0=1.0)
    Cs = _pick(preset, quick=_tens(0, 2), standard=_tens(-1, 2), paper=every_C)
    for gamma in _pick(
        preset,
        quick=[0.001, 0.01, 0.1],
        standard=[0.001, 0.005, 0.01, 0.05, 0.1, 0.5],
        paper=[0.001, 0.005, 0.01, 0.05, 0.1, 0.5, 1.0, 2.0],
    ):
        yield path(Cs, gamma=gamma)


def _ann(preset: str, n: int, d: int) -> Iterator[Batch]:
    sizes = _pick(
        preset, quick=[16], standard=[2, 8, 32, 128], paper=[1, 2, 4, 8, 32, 128]
    )
    epochs = _pick(
        preset, quick=_doublings(64), standard=_doublings(256), paper=_spread(1024, 64)
    )
    for size in sizes:
        for momentum in _pick(
            preset, quick=[0.9], standard=[0.9], paper=[0.0, 0.2, 0.5, 0.9]
        ):
            settings = [
                models.MLPClassifier((size,), "tanh", momentum=momentum, max_iter=count)
                for count in epochs
            ]
            yield Batch(settings, shortcuts.over_epochs)


def _lr(preset: str, n: int, d: int) -> Iterator[Batch]:
    every_C = [*_tens(-4, 8), np.inf]  # a ridge penalty λ is C = 1/λ
    Cs = _pick(preset, quick=_tens(-2, 0), standard=_tens(-4, 4), paper=every_C)
    yield Batch([models.LogisticRegression(C=C) for C in Cs])


def _nb(preset: str, n: int, d: int) -> Iterator[Batch]:
    yield Batch([models.GaussianNB(), models.KernelNB(), models.DiscretizedNB()])


def _knn(preset: str, n: int, d: int) -> Iterator[Batch]:
    ks = _pick(
        preset,
        quick=_spread(min(n, 64), 5),
        standard=_spread(n, 13),
        paper=_spread(n, 26),
    )
    every_width = [1, *_doublings(1024)]
    votes: list[dict[str, Any]] = [
        *(
            {"weights": w, "n_neighbors": k}
            for w in ("uniform", "distance")
            for k in ks
        ),
        *(
            {"weights": "gaussian", "kernel_width": width, "relative_width": True}
            for width in _pick(
                preset, quick=[], standard=every_width, paper=every_width
            )
        ),
    ]
    both = [None, "gain_ratio"]
    for weights in _pick(preset, quick=both[:1], standard=both, paper=both):
        settings = [
            models.KNeighborsClassifier(feature_weights=weights, **vote)
            for vote in votes
        ]
        yield Batch(settings, shortcuts.over_votes)


def _rf(preset: str, n: int, d: int) -> Iterator[Batch]:
    trees = _pick(preset, quick=100, standard=512, paper=1024)
    features = _pick(
        preset, quick=[4, 16], standard=[2, 4, 8, 16], paper=[1, 2, 4, 6, 8, 12, 16, 20]
    )
    return _each_alone(
        models.RandomForestClassifier(trees, max_features=count)
        for count in sorted({min(count, d) for count in features})
    )


def _trees(count: int) -> list[Any]:
    return [models.DecisionTreeClassifier(**style) for style in STYLES[:count]]


def _dt(preset: str, n: int, d: int) -> Iterator[Batch]:
    yield Batch(_trees(_pick(preset, quick=3, standard=10, paper=10)))


def _bagged_trees(preset: str, n: int, d: int) -> Iterator[Batch]:
    size = _pick(preset, quick=30, standard=100, paper=100)
    return _each_alone(
        models.BaggingClassifier(tree, size)
        for tree in _trees(_pick(preset, quick=1, standard=4, paper=10))
    )


def _boosted(trees: list[Any], most_rounds: int) -> Iterator[Batch]:
    for tree in trees:
        settings = [
            models.AdaBoostClassifier(tree, n_estimators=rounds)
            for rounds in _doublings(most_rounds)
        ]
        yield Batch(settings, shortcuts.over_rounds)


def _boosted_trees(preset: str, n: int, d: int) -> Iterator[Batch]:
    trees = _trees(_pick(preset, quick=1, standard=3, paper=10))
    return _boosted(trees, _pick(preset, quick=64, standard=512, paper=2048))


def _boosted_stumps(preset: str, n: int, d: int) -> Iterator[Batch]:
    stumps = [
        models.DecisionTreeClassifier(criterion=criterion, max_depth=1)
        for criterion in CRITERIA[: _pick(preset, quick=1, standard=2, paper=5)]
    ]
    return _boosted(stumps, _pick(preset, quick=256, standard=4096, paper=8192))


def _gradient_boosting(preset: str, n: int, d: int) -> Iterator[Batch]:
    rounds = _pick(
        preset, quick=_doublings(256), standard=_doublings(512), paper=_spread(1024, 20)
    )
    for depth in _pick(preset, quick=[2, 5], standard=[3, 6], paper=[3, 6, 10]):
        for share in _pick(preset, quick=[0.8], standard=[0.8], paper=[0.5, 1.0]):
            settings = [
                models.GradientBoostingClassifier(
                    n_estimators=count, subsample=share, max_depth=depth
                )
                for count in rounds
            ]
            yield Batch(settings, shortcuts.over_rounds)


def _relu_network(preset: str, n: int, d: int) -> Iterator[Batch]:
    shapes: list[tuple[int, ...]] = [(128,), (64, 64)]
    epochs = _pick(
        preset, quick=_doublings(64), standard=_doublings(128), paper=_spread(256, 24)
    )
    adam: dict[str, Any] = {
        "solver": "adam",
        "batch_size": 128,
        "learning_rate_init": 0.003,
    }
    small: list[tuple[int, ...]] = [(32, 32)]
    for shape in _pick(preset, quick=small, standard=shapes, paper=shapes):
        for alpha in _pick(preset, quick=[0.01], standard=[0.01], paper=[0.001, 0.1]):
            settings = [
                models.MLPClassifier(shape, "relu", alpha=alpha, max_iter=count, **adam)
                for count in epochs
            ]
            yield Batch(settings, shortcuts.over_epochs)


# Each learner's grid, and whether its inputs are standardised.
_GRIDS = {
    "SVM": (_svm, True),
    "ANN": (_ann, True),
    "LR": (_lr, True),
    "NB": (_nb, False),
    "KNN": (_knn, True),
    "RF": (_rf, False),
    "DT": (_dt, False),
    "BAG-DT": (_bagged_trees, False),
    "BST-DT": (_boosted_trees, False),
    "BST-STMP": (_boosted_stumps, False),
}
LEARNERS = tuple(_GRIDS)
_GRIDS |= {"GBM": (_gradient_boosting, False), "ANN-RELU": (_relu_network, True)}
NAMES = tuple(_GRIDS)


def entrant(name: str, preset: str, n: int, d: int) -> Entrant:
    """Return one of our learners, for n training cases of d inputs."""
    grid, standardise = _GRIDS[name]
    return Entrant(name, list(grid(preset, n, d)), standardise)
