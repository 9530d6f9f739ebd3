"""Metrics, resampling and decisions, against scikit-learn and sums done by hand."""

from itertools import permutations

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from sklearn import metrics

from lecturelib.plain import confusion, curves, decisions, resampling
from lecturelib.plain.probability_metrics import cross_entropy, rms_error


def sample(seed):
    """Return labels and tied probabilities, as lists."""
    rng = np.random.default_rng(seed)
    p = rng.uniform(0.06, 0.94, 60).round(1 + seed % 2)
    return (rng.random(60) < p).astype(int).tolist(), p.tolist()


def test_the_confusion_matrix_is_the_transpose_of_scikit_learns():
    y, y_hat = np.random.default_rng(0).integers(4, size=(2, 100)).tolist()
    C = confusion.confusion_matrix(y, y_hat, K=4)
    assert_array_equal(C, metrics.confusion_matrix(y, y_hat).T)
    assert confusion.accuracy(C.tolist()) == metrics.accuracy_score(y, y_hat)


def test_the_rates_of_the_lectures_table():
    rates = confusion.rates(TP=140, FP=10, FN=20, TN=180)
    assert list(rates.values()) == [140 / 160, 180 / 190, 140 / 150, 180 / 200]
    assert np.isnan(confusion.rates(TP=0, FP=0, FN=1, TN=1)["ppv"])


@pytest.mark.parametrize(
    ("true_classes", "predicted_classes"), [(2, 2), (5, 5), (4, 3), (3, 4), (1, 1)]
)
def test_averages_over_classes_agree_with_scikit_learn(true_classes, predicted_classes):
    """The unequal cases have a class that is never predicted, or never occurs."""
    rng = np.random.default_rng(0)
    y = rng.binomial(true_classes - 1, 0.3, size=300)
    y_hat = np.where(rng.random(300) < 0.6, y, rng.integers(5, size=300))
    y_hat %= predicted_classes
    K = max(true_classes, predicted_classes)
    C = confusion.confusion_matrix(y, y_hat, K).tolist()
    by_class = list(map(confusion.precision_recall_f1, *confusion.class_counts(C)))
    for average, ours in [
        (None, np.transpose(by_class)),
        ("macro", confusion.macro_average(C)),
        ("micro", confusion.micro_average(C)),
    ]:
        theirs = metrics.precision_recall_fscore_support(
            y, y_hat, labels=range(K), average=average, zero_division=0
        )
        assert_allclose(ours, theirs[:3])


def test_a_score_on_the_threshold_is_half_flagged():
    assert confusion.outcomes([1, 0, 0, 1], [2, 1, 0, 0], theta=1) == (1, 0.5, 1, 1.5)


@pytest.mark.parametrize("seed", range(4))
def test_curves_and_metrics_agree_with_scikit_learn(seed):
    y, p = sample(seed)
    theta, TP, FP = (part.tolist() for part in curves.threshold_counts(y, p))
    expected = metrics.roc_curve(y, p, drop_intermediate=False)
    assert_allclose([*curves.roc_points(TP, FP), theta], expected)
    precision, _, _ = metrics.precision_recall_curve(y, p)
    assert_allclose(curves.precision(TP, FP), precision[-2::-1])
    F = confusion.f_score(*confusion.outcomes(y, p, 0.505)[:3])
    for ours, theirs in [
        (curves.roc_area(TP, FP), metrics.roc_auc_score(y, p)),
        (curves.average_precision(TP, FP), metrics.average_precision_score(y, p)),
        (F, metrics.f1_score(y, np.greater(p, 0.505))),
        (rms_error(y, p) ** 2, metrics.brier_score_loss(y, p)),
        (cross_entropy(y, p), metrics.log_loss(y, p)),
    ]:
        assert ours == pytest.approx(theirs)


def test_ties_at_a_cut_give_the_mean_over_their_orders():
    y, f = [1, 0, 1, 0, 0, 1, 0, 0], [9, 5, 5, 5, 5, 2, 1, 0]
    _, TP, FP = curves.threshold_counts(y, f)
    orders = np.array([[1, *tied] for tied in permutations(y[1:5])])
    assert curves.break_even_point(TP, FP) == pytest.approx(orders[:, :3].mean())
    assert curves.lift(TP, FP) == pytest.approx(orders[:, :2].mean() / np.mean(y))


def test_a_certain_mistake_costs_the_logarithm_of_eps():
    assert cross_entropy([1, 0], [0, 0], eps=1e-4) == pytest.approx(np.log(1e4) / 2)


def test_splits_use_every_row_once_and_keep_the_classes_in_proportion():
    rng = np.random.default_rng(0)
    y = rng.permutation(np.repeat([0, 1, 2], [50, 30, 20]))
    folds = resampling.folds(y.tolist(), 5, rng)
    for train, test in [resampling.holdout(y.tolist(), 20, rng), *folds]:
        assert sorted([*train, *test]) == list(range(100))
        assert np.bincount(y[test]).tolist() == [10, 6, 4]
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(100))


def test_the_bootstrap_of_an_accuracy_is_binomial():
    y, y_hat = [0, 1] * 50, [0, 1] * 40 + [1, 0] * 10
    rng = np.random.default_rng(0)
    values = [np.equal(*resampling.resample(y, y_hat, rng)).sum() for _ in range(2000)]
    expected = stats.binom(100, 0.8).interval(0.9)
    assert resampling.percentile_interval(values, 0.9) == pytest.approx(expected, abs=1)


def test_decisions_about_the_lectures_apples():
    C = [[140, 20, 22], [17, 54, 8], [12, 4, 76]]
    loss = [[0, 1, 5], [3, 0, 2], [3, 1, 0]]
    assert decisions.average_loss(C, loss) == 237 / 353
    apple = [0.4, 0.35, 0.25]
    assert_allclose(decisions.conditional_risk(apple, loss), [1.6, 1.7, 1.55])
    assert decisions.bayes_decision([apple, [1, 0, 0]], loss).tolist() == [2, 0]


def test_adjusting_the_priors_is_bayes_rule_with_the_new_ones():
    densities = np.random.default_rng(0).random((5, 3))
    old, new = [0.2, 0.3, 0.5], [0.7, 0.2, 0.1]
    before, after = (densities * pi / (densities @ pi)[:, None] for pi in (old, new))
    assert_allclose(decisions.adjust_priors(before.tolist(), old, new), after)
