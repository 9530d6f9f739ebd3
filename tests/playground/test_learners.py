"""Each learner of the playground, against an implementation that shares no code."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize
from scipy.special import expit, softmax
from scipy.stats import norm
from sklearn.ensemble import AdaBoostClassifier, HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from lecturelib import models
from lecturelib.plain import bagging, gradient_boosting, regression_trees
from lecturelib.playground import data
from lecturelib.playground.learners import LEARNERS
from tests.playground.scenes import job_of, trained

RNG = np.random.default_rng(0)
X, y = (part[:100] for part in data.sample("moons", 10, 1))
X = X + RNG.uniform(-0.004, 0.004, X.shape)  # so that no distances or values tie
Z = RNG.uniform(-3, 3, (200, 2))
CENTRES = [[a, b] for a in (-2, 0, 2) for b in (-2, 0, 2)]
BASES = {
    "none": lambda X: X,
    "polynomial": PolynomialFeatures(3, include_bias=False).fit_transform,
    "radial": lambda X: rbf_kernel(X, CENTRES, gamma=1 / (2 * (4 / 3) ** 2)),
}


def stages(learner, **settings):
    return trained(job_of(learner, np.column_stack([X, y]).tolist(), **settings)).stages


def last(learner, **settings):
    return stages(learner, **settings)[-1]


def features(basis, X):
    return BASES[basis](X / 2 if basis == "polynomial" else X)


def test_every_classifier_of_the_course_for_real_inputs_is_offered():
    offered = {
        "LinearRegression": "linear",
        "LogisticRegression": "logistic",
        "MLPClassifier": "network",
        "GaussianNB": "bayes",
        "KernelNB": "bayes",
        "DiscretizedNB": "bayes",
        "SVC": "svm",
        "KNeighborsClassifier": "neighbours",
        "DecisionTreeClassifier": "tree",
        "BaggingClassifier": "bagging",
        "RandomForestClassifier": "forest",
        "AdaBoostClassifier": "adaboost",
        "GradientBoostingClassifier": "boosting",
    }
    learners = {n for n in models.__all__ if hasattr(getattr(models, n), "predict")}
    others = {"BernoulliNB", "CategoricalNB", "MLPRegressor", "SVR"}
    assert learners - others == set(offered)
    assert set(offered.values()) == set(LEARNERS)


@pytest.mark.parametrize("basis", BASES)
def test_linear_unit(basis):
    theirs = Ridge(alpha=0.1).fit(features(basis, X), y)
    ours = last("linear", basis=basis, across=3, penalty=0.1)
    assert_allclose(ours.score(Z), theirs.predict(features(basis, Z)), atol=1e-8)


@pytest.mark.parametrize(
    ("basis", "optimiser"),
    [
        *((basis, "newton") for basis in BASES),
        *(("polynomial", each) for each in ["descent", "conjugate", "lbfgs"]),
    ],
)
def test_logistic_regression(basis, optimiser):
    theirs = LogisticRegression(C=1, tol=1e-10, max_iter=1000)
    p = theirs.fit(features(basis, X), y).predict_proba(features(basis, Z))[:, 1]
    ours = last("logistic", basis=basis, across=3, penalty=1, optimiser=optimiser)
    assert_allclose(ours.score(Z), p, atol=1e-3)


def test_lasso():
    phi = features("polynomial", X)

    def objective(v):  # the bias, and then the positive and negative parts of w
        z = v[0] + phi @ (v[1:10] - v[10:])
        return np.sum(np.logaddexp(0, z) - y * z) + v[1:].sum()

    bounds = [(None, None)] + 18 * [(0, None)]
    v = minimize(objective, np.zeros(19), bounds=bounds, tol=1e-12).x
    w = v[1:10] - v[10:]
    ours = last("logistic", basis="polynomial", norm="l1", penalty=1)
    assert_allclose(ours.score(X), expit(v[0] + phi @ w), atol=2e-3)
    assert f"and {np.sum(w == 0)} of them are 0" in ours.working().note


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    ("optimiser", "momentum", "activation"),
    [("adam", 0, "tanh"), ("sgd", 0, "relu"), ("momentum", 0.9, "logistic")],
)
def test_network_epoch_by_epoch(optimiser, momentum, activation):
    settings = {"optimiser": optimiser, "activation": activation, "decay": 0.01}
    ours = stages("network", layers=2, units=4, epochs=30, **settings)
    assert [stage.step for stage in ours] == list(range(31))
    for epoch in (1, 30):
        theirs = MLPClassifier(
            (4, 4),
            activation,
            solver="adam" if optimiser == "adam" else "sgd",
            alpha=0.01 * len(X),
            learning_rate_init=0.1,
            max_iter=epoch,
            random_state=1,
            momentum=momentum,
            nesterovs_momentum=False,
            n_iter_no_change=30,
        )
        assert_allclose(ours[epoch].score(Z), theirs.fit(X, y).predict_proba(Z)[:, 1])


def test_an_epoch_is_a_pass_over_the_points_whatever_the_batch():
    assert last("network", batch=20, epochs=10).step == 10


def test_a_networks_lines_are_where_its_hidden_units_change_sign():
    working = last("network", units=3, epochs=30).working()
    assert len(working.lines) == len(working.parts) == 3
    for line, (_, unit) in zip(working.lines, working.parts, strict=True):
        assert_allclose(unit(np.array(line.points)), 0, atol=1e-12)


def test_gaussian_naive_bayes():
    theirs = GaussianNB(var_smoothing=0).fit(X, y)
    assert_allclose(last("bayes").score(Z), theirs.predict_proba(Z)[:, 1])
    theirs.var_[:] = theirs.class_prior_ @ theirs.var_
    shared = last("bayes", variances="shared")
    assert_allclose(shared.score(Z), theirs.predict_proba(Z)[:, 1])


def test_kernel_naive_bayes():
    def joint(k):
        densities = norm.pdf(Z[:, None], X[y == k], 0.5).mean(axis=1)
        return np.mean(y == k) * densities.prod(axis=1)

    ours = last("bayes", density="kernel", bandwidth=0.5)
    assert_allclose(ours.score(Z), joint(1) / (joint(0) + joint(1)))


def test_discretised_naive_bayes_counts_within_the_cuts_that_it_draws():
    ours = last("bayes", density="discretised", alpha=10)
    ends = [
        np.array(line.points) for line in ours.working().lines if line.kind == "cut"
    ]
    cuts = [sorted(a[j] for a, b in ends if a[j] == b[j]) for j in range(2)]
    assert ends

    def coded(X):
        return np.column_stack([np.searchsorted(cuts[j], X[:, j]) for j in range(2)])

    theirs = CategoricalNB(alpha=10).fit(coded(X), y)
    assert_allclose(ours.score(Z), theirs.predict_proba(coded(Z))[:, 1])


@pytest.mark.parametrize(
    ("kernel", "theirs"),
    [
        ("linear", SVC(C=3, kernel="linear")),
        ("polynomial", SVC(C=3, kernel="poly", degree=3, gamma=0.25, coef0=1)),
        ("gaussian", SVC(C=3, gamma=1)),
    ],
)
def test_svm_and_its_support_vectors(kernel, theirs):
    theirs.set_params(tol=1e-8).fit(X, y)
    ours = last("svm", kernel=kernel, C=3)
    assert_allclose(ours.score(X), theirs.decision_function(X), atol=0.01)
    assert_array_equal(np.flatnonzero(ours.working().rings), np.sort(theirs.support_))
    if kernel == "linear":
        assert f"= {2 / np.linalg.norm(theirs.coef_):.2f} apart" in ours.working().note


@pytest.mark.parametrize("votes", ["uniform", "distance"])
def test_neighbours_and_the_voters(votes):
    theirs = KNeighborsClassifier(7, weights=votes).fit(X, y)
    ours = last("neighbours", votes=votes, k=7)
    assert_allclose(ours.score(Z), theirs.predict_proba(Z)[:, 1])
    voters = [line.points[1] for line in ours.explain(Z[0]).lines]
    assert_array_equal(voters, X[np.sort(theirs.kneighbors(Z[:1])[1][0])])


def test_gaussian_votes():
    weights = softmax(-((Z[:, None] - X) ** 2).sum(axis=2) / (2 * 0.5**2), axis=1)
    assert_allclose(
        last("neighbours", votes="gaussian", width=0.5).score(Z), weights @ y
    )


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_tree_level_by_level(criterion):
    ours = stages("tree", depth=3, criterion=criterion)
    assert_allclose(ours[0].score(X), y.mean())
    for depth in (1, 2, 3):
        theirs = DecisionTreeClassifier(criterion=criterion, max_depth=depth)
        p = theirs.set_params(random_state=0).fit(X, y).predict_proba(X)[:, 1]
        # Sorted, since two tests can give the same counts from different points.
        assert_allclose(np.sort(ours[depth].score(X)), np.sort(p))
        assert len(ours[depth].working().lines) == theirs.get_n_leaves() - 1


def test_pruned_tree_and_the_leaf_of_a_place():
    theirs = DecisionTreeClassifier(ccp_alpha=0.02, random_state=0).fit(X, y)
    ours = last("tree", depth=20, alpha=0.02)
    assert_allclose(ours.score(Z), theirs.predict_proba(Z)[:, 1])
    (outline,) = ours.explain(Z[0]).lines
    low, high = np.min(outline.points, axis=0), np.max(outline.points, axis=0)
    inside = ((low < Z) & (high >= Z)).all(axis=1)
    assert_array_equal(inside, theirs.apply(Z) == theirs.apply(Z[:1]))


def test_bagging_and_its_out_of_bag_error():
    ours = stages("bagging", trees=25, depth=1)
    copies = np.array([stage.working().sizes for stage in ours])
    assert (copies.sum(axis=1) == len(X)).all()
    stump = DecisionTreeClassifier(max_depth=1, random_state=0)
    p = np.array([stump.fit(X, y, w).predict_proba(X)[:, 1] for w in copies])
    assert_allclose(ours[-1].score(X), p.mean(axis=0))
    out_of_bag = np.average(p, axis=0, weights=copies == 0)
    assert f"{np.mean((out_of_bag > 0.5) != y):.1%}" in ours[-1].remark()


def test_a_forest_grown_tree_by_tree_is_the_forest_grown_at_once():
    copies = bagging.bootstrap_copies(len(X), 5, np.random.default_rng(2))
    trees = bagging.fit_forest(X, y, copies, 1, np.random.default_rng([2, 1]))
    ours = last("forest", trees=5, seed=2)
    assert_array_equal(ours.score(Z), bagging.mean_proba(trees, Z)[:, 1])


@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_adaboost_round_by_round():
    theirs = AdaBoostClassifier(n_estimators=10, random_state=0).fit(X, y)
    rounds = theirs.staged_decision_function(X), theirs.estimator_errors_
    for ours, f, epsilon in zip(stages("adaboost", rounds=10), *rounds, strict=True):
        assert_allclose(ours.score(X), f / 2, atol=1e-12)
        assert f"ε = {epsilon:.3f}" in ours.working().note


def test_gradient_boosting_round_by_round():
    theirs = HistGradientBoostingClassifier(
        learning_rate=0.3, max_iter=20, max_depth=2, min_samples_leaf=1
    )
    rounds = theirs.set_params(l2_regularization=1).fit(X, y).staged_predict_proba(X)
    for ours, p in zip(stages("boosting", rounds=20, depth=2), rounds, strict=True):
        assert_allclose(ours.score(X), p[:, 1], atol=1e-5)


def test_boosting_in_parts_is_boosting_at_once():
    def fit(X, r, h):
        return regression_trees.fit_tree(X, r, h, max_depth=1, lam=1)

    F_0, trees = gradient_boosting.boost(X, y, gradient_boosting.logistic, 50, 0.3, fit)
    ours = stages("boosting", rounds=50, depth=1)
    assert [stage.step for stage in ours] == list(range(1, 51))
    assert_allclose(
        ours[-1].score(Z), expit(gradient_boosting.score(F_0, trees, Z, 0.3))
    )
