"""Automatic differentiation, against finite differences, backprop and closed forms."""

import operator
import sys
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit, logsumexp, softmax

from lecturelib.plain import autodiff as ad
from lecturelib.plain import backprop
from lecturelib.plain.autodiff import Variable, adjoints
from lecturelib.plain.dropout import dropout
from lecturelib.plain.forward_mode import Dual
from lecturelib.plain.network import Network

ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.truediv]
SHAPES = [(), (1,), (3,), (1, 3), (3, 1), (3, 3), (2, 1, 3), (2, 3, 1)]
# Each operation on one array, and the same function from NumPy or SciPy.
UNARY = {
    "exp": (ad.exp, np.exp),
    "log": (lambda u: ad.log(u * u), lambda u: np.log(u * u)),
    "sigmoid": (ad.sigmoid, expit),
    "tanh": (ad.tanh, np.tanh),
    "relu": (ad.relu, lambda u: u.clip(0)),
    "log_sum_exp": (ad.log_sum_exp, lambda u: logsumexp(u, -1, keepdims=True)),
    "negative": (operator.neg, operator.neg),
    "transpose": (lambda u: u.T, np.transpose),
    "cube": (lambda u: u**3, lambda u: u * u * u),
    "reciprocal": (lambda u: u**-1, np.reciprocal),
    "root": (lambda u: (u * u) ** 0.5, np.abs),
    "total": (ad.total, np.sum),
    "total_0": (lambda u: ad.total(u, 0), lambda u: u.sum(0, keepdims=True)),
    "total_last": (lambda u: ad.total(u, -1), lambda u: u.sum(-1, keepdims=True)),
}


def away_from_zero(rng, shape):
    return np.array(rng.uniform(0.5, 2, shape) * rng.choice([-1, 1], shape))


def central_differences(f, arrays, h=1e-6):
    estimates = [np.empty(array.shape) for array in arrays]
    for array, estimate in zip(arrays, estimates, strict=True):
        for index, original in np.ndenumerate(array):
            array[index] = original + h
            above = f(*arrays)
            array[index] = original - h
            estimate[index] = (above - f(*arrays)) / (2 * h)
            array[index] = original
    return estimates


def assert_differentiates(ours, theirs, arrays, rng):
    """Compare values and gradients. Random weights on the result test `bar` too."""
    expected = theirs(*arrays)
    assert_allclose(ours(*map(Variable, arrays)).value, expected, strict=True)
    later = rng.normal(size=np.shape(expected))
    found = ad.gradient(lambda inputs: ad.total(ours(*inputs) * later), arrays)
    estimates = central_differences(lambda *us: np.sum(theirs(*us) * later), arrays)
    for derivative, estimate in zip(found, estimates, strict=True):
        assert derivative.shape == estimate.shape
        assert_allclose(derivative, estimate, rtol=1e-6, atol=1e-7)


@pytest.mark.parametrize("shape", [(4,), (3, 3), (2, 3, 4)])
@pytest.mark.parametrize("name", UNARY)
def test_an_operation_on_one_array_matches_finite_differences(name, shape):
    rng = np.random.default_rng(0)
    assert_differentiates(*UNARY[name], [away_from_zero(rng, shape)], rng)


@pytest.mark.parametrize("operation", ARITHMETIC)
def test_arithmetic_matches_finite_differences_however_it_broadcasts(operation):
    rng = np.random.default_rng(0)
    for shapes in product(SHAPES, repeat=2):
        arrays = [away_from_zero(rng, shape) for shape in shapes]
        assert_differentiates(operation, operation, arrays, rng)


@pytest.mark.parametrize("n, m, k", [(2, 3, 4), (3, 3, 3), (1, 4, 1), (3, 1, 2)])
def test_a_matrix_product_matches_finite_differences(n, m, k):
    rng = np.random.default_rng(0)
    arrays = [rng.normal(size=(n, m)), rng.normal(size=(m, k))]
    assert_differentiates(operator.matmul, np.matmul, arrays, rng)


@pytest.mark.parametrize(
    "operation, constant",
    [
        *product(ARITHMETIC, [3, np.float64(3), np.array([1, 2])]),
        *product([*ARITHMETIC, operator.matmul], [[[1, 2], [3, 5]], np.eye(2) + 1]),
    ],
)
def test_a_constant_may_stand_on_either_side(operation, constant):
    rng = np.random.default_rng(0)
    for f in (lambda u: operation(u, constant), lambda u: operation(constant, u)):
        assert_differentiates(f, f, [away_from_zero(rng, (2, 2))], rng)


@pytest.mark.parametrize("seed", range(20))
def test_a_random_graph_with_shared_nodes_matches_finite_differences(seed):
    rng = np.random.default_rng(seed)
    operations = [operator.add, operator.sub, operator.mul]
    program = [
        (rng.choice(operations), *rng.integers(known, size=2)) for known in range(3, 15)
    ]

    def run(tanh, *inputs):
        nodes = list(inputs)
        for operation, left, right in program:
            nodes.append(tanh(operation(nodes[left], nodes[right])))
        return sum(nodes[3:])

    arrays = [rng.normal(size=shape) for shape in [(2, 3), (3,), (2, 1)]]
    assert_differentiates(
        lambda *us: run(ad.tanh, *us), lambda *us: run(np.tanh, *us), arrays, rng
    )


@pytest.mark.parametrize("layers", [(), (4,), (4, 3, 4)])
@pytest.mark.parametrize("output", ["identity", "logistic", "softmax"])
@pytest.mark.parametrize("hidden", ["logistic", "tanh", "relu"])
def test_the_adjoints_of_a_network_are_its_deltas_and_gradient(hidden, output, layers):
    rng = np.random.default_rng(0)
    net = Network.random([5, *layers, 3], hidden, output, random_state=0)
    X, Y = rng.normal(size=(7, 5)), np.eye(3)[rng.integers(3, size=7)]
    g = {"logistic": ad.sigmoid, "tanh": ad.tanh, "relu": ad.relu}[hidden]
    losses = {
        "identity": lambda z: (Y - z) ** 2 / 2,
        "logistic": lambda z: ad.log(1 + ad.exp(z)) - Y * z,
        "softmax": lambda z: Y * (ad.log_sum_exp(z) - z),
    }[output]
    W, b = ({k: Variable(part[k]) for k in part} for part in (net.W, net.b))
    z = {}
    for k in W:
        z[k] = (g(z[k - 1]) if z else X) @ W[k].T + b[k]
    J = ad.total(losses(z[net.L])) / 7 + sum(0.15 * ad.total(W[k] ** 2) for k in W)

    bar = adjoints(J)
    delta = backprop.backward(net, backprop.forward(net, X)[1], Y)
    dW, db = backprop.gradient(net, X, Y, decay=0.3)
    assert J.value == pytest.approx(backprop.objective(net, X, Y, decay=0.3))
    for k in W:
        assert_allclose(bar[z[k]], delta[k] / 7, atol=1e-14)
        assert_allclose(bar[W[k]], dW[k], atol=1e-14)
        assert_allclose(bar[b[k]], db[k], atol=1e-14)


def test_least_squares_has_the_gradient_of_the_normal_equations():
    rng = np.random.default_rng(0)
    X, w, y = (rng.normal(size=shape) for shape in [(9, 4), (4, 1), (9, 1)])
    (found,) = ad.gradient(lambda us, y: ad.total((X @ us[0] - y) ** 2), [w], y)
    assert_allclose(found, 2 * (X.T @ X @ w - X.T @ y))


def test_a_quadratic_form_uses_its_vector_twice():
    rng = np.random.default_rng(0)
    A, x = Variable(rng.normal(size=(4, 4))), Variable(rng.normal(size=(4, 1)))
    bar = adjoints(x.T @ A @ x)
    assert_allclose(bar[x], (A.value + A.value.T) @ x.value)
    assert_allclose(bar[A], x.value @ x.value.T)


@pytest.mark.filterwarnings("error")
def test_large_sums_do_not_overflow():
    z = Variable([[1002, 1001, 1000], [-1000, 0, 1000]])
    assert_allclose(adjoints(ad.total(ad.log_sum_exp(z)))[z], softmax(z.value, axis=1))
    assert_allclose(adjoints(ad.total(ad.sigmoid(z)))[z], [[0, 0, 0], [0, 0.25, 0]])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "f, slope", [(ad.relu, 0), (lambda u: u**0, 0), (lambda u: u**1, 1)]
)
def test_slopes_at_zero(f, slope):
    u = Variable(0)
    assert adjoints(f(u))[u] == slope


def test_each_rule_runs_once_although_the_paths_double():
    calls = []

    def counted(u):
        def rule(bar):
            calls.append(u)
            return bar

        return ad.record(u.value, (u, rule))

    J = start = Variable(1)
    for _ in range(15):
        J = counted(J) + counted(J)
    assert adjoints(J)[start] == 2**15
    assert len(calls) == 30


def test_a_graph_may_be_deeper_than_the_limit_on_recursion():
    depth = 2 * sys.getrecursionlimit()
    J = start = Variable(1)
    for _ in range(depth):
        J = J * 1.001
    assert adjoints(J)[start] == pytest.approx(1.001**depth)


def test_the_graph_has_only_what_the_loss_depends_on_with_parents_first():
    u, unused, v = Variable(2), Variable(3), Variable(5)
    product_ = v * u
    J = (product_ + u) * 4
    later = J * unused
    assert ad.graph(J) == [u, v, product_, J.parents[0][0], J]
    assert adjoints(J).keys() == set(ad.graph(later)) - {unused, later}


def test_a_backward_pass_changes_nothing_and_can_be_repeated():
    u = Variable([1, 2])
    square = u * u
    J, other = ad.total(square + u), ad.total(square)
    for _ in range(2):
        assert_array_equal(adjoints(J)[u], [3, 5])
        assert_array_equal(adjoints(other)[u], [2, 4])
    assert_array_equal(square.value, [1, 4])


def test_constants_give_an_array_and_no_graph():
    assert type(ad.tanh(ad.matmul([[1, 2]], [[3], [4]]))) is np.ndarray


def test_an_input_that_is_not_used_has_a_gradient_of_zero():
    arrays = [[1, 2], [[3], [4]]]
    used, unused = ad.gradient(lambda us: ad.total(us[0]), arrays)
    assert used.tolist() == [1, 1] and unused.tolist() == [[0], [0]]
    assert not any(each.any() for each in ad.gradient(lambda us: 5, arrays))


def test_the_arrays_of_a_gradient_can_be_changed_separately():
    first, second = ad.gradient(lambda us: ad.total(us[0] + us[1]), np.ones((2, 3)))
    first *= 0
    assert_array_equal(second, [1, 1, 1])


def test_a_loss_of_several_numbers_is_refused():
    with pytest.raises(ValueError, match=r"one number.*\(2,\)"):
        adjoints(Variable([1, 2]) * 3)


@pytest.mark.parametrize("shapes", [((3, 3), (3,)), ((3,), (3, 3)), ((3, 3, 3),) * 2])
def test_a_product_of_anything_but_matrices_is_refused(shapes):
    with pytest.raises(ValueError, match="two matrices"):
        Variable(np.ones(shapes[0])) @ np.ones(shapes[1])


@pytest.mark.parametrize("seed", range(5))
def test_both_modes_differentiate_a_polynomial(seed):
    rng = np.random.default_rng(seed)
    coefficients, x = rng.normal(size=6).tolist(), rng.normal()

    def horner(u):
        result = 0
        for coefficient in coefficients:
            result = coefficient + result * u
        return result

    dual, variable = horner(Dual(x, dot=1)), Variable(x)
    slope = np.polyval(np.polyder(coefficients), x)
    assert (dual.value, dual.dot) == pytest.approx((np.polyval(coefficients, x), slope))
    assert adjoints(horner(variable))[variable] == pytest.approx(slope)


def test_forward_mode_gives_the_derivative_in_a_direction():
    u, v = Dual(2, dot=0.5), Dual(3, dot=-1)
    assert (u * v + u + 1) * v * 2 == Dual(54, dot=24 * 0.5 - 30)


@pytest.mark.parametrize("p", [0.1, 0.5, 0.8])
def test_dropout_keeps_the_mean_and_its_masks_are_independent(p):
    N, x = 40_000, np.array([1.0, -2.0, 3.0])
    dropped = dropout(np.tile(x, (N, 1)), p, np.random.default_rng(0))
    deviation = abs(x) * np.sqrt(p / (1 - p))
    assert (abs(dropped.mean(axis=0) - x) < 4 * deviation / np.sqrt(N)).all()
    assert_allclose(dropped.std(axis=0), deviation, rtol=0.03)
    assert_allclose((dropped == 0).mean(axis=0), p, atol=0.01)
    assert_allclose(np.corrcoef(dropped.T), np.eye(3), atol=4 / np.sqrt(N))


def test_the_backward_pass_uses_the_mask_of_the_forward_pass():
    x = Variable(np.arange(1, 41).reshape(8, 5))
    dropped = dropout(x, 0.75, np.random.default_rng(0))
    factors = dropped.value / x.value
    assert set(factors.flat) == {0, 4}
    assert_array_equal(adjoints(ad.total(dropped))[x], factors)


def test_the_mean_gradient_under_dropout_is_that_of_a_penalty():
    N, p, y = 50_000, 0.2, 1
    x, w = np.array([1, 2, -1]), np.array([0.5, -1, 2])
    dropped = dropout(np.tile(x, (N, 1)), p, np.random.default_rng(0))
    weights = Variable(w[:, None])
    found = adjoints(ad.total((y - dropped @ weights) ** 2) / N)[weights]
    expected = 2 * (x @ w - y) * x + 2 * p / (1 - p) * x**2 * w
    assert_allclose(found[:, 0], expected, rtol=0.02)


def test_a_rate_of_zero_changes_nothing_and_needs_no_generator():
    x = Variable([1, 2])
    assert dropout(x, 0, None) is x


@pytest.mark.parametrize("p", [-0.1, 1, 50, np.nan])
def test_a_rate_that_is_not_below_one_or_is_negative_is_refused(p):
    with pytest.raises(ValueError, match="p must be"):
        dropout(np.ones(3), p, np.random.default_rng(0))
