"""Naive Bayes for binary, categorical and normal inputs (chapter 5).

The labels y are 0, 1, …, K − 1. Each form has a function that learns, and one that
returns the log-likelihood Σⱼ ln p(xⱼ | y = k), with a row for each example and a column
for each class. Add `log_priors` to that, and `log_posterior` applies Bayes' rule.

>>> X, y = [[0], [2], [4], [6]], [0, 0, 1, 1]
>>> a = log_priors(y) + gaussian_log_likelihood([[4]], *fit_gaussian(X, y))
>>> np.exp(log_posterior(a)).round(3)
array([[0.018, 0.982]])
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray


def log_priors(y: ArrayLike) -> NDArray:
    """Return ln π, where π is each class's share of the examples."""
    N_k = np.bincount(np.asarray(y))
    return np.log(N_k / N_k.sum())


def log_posterior(log_joint: ArrayLike) -> NDArray:
    """Turn each row of ln p(x, y = k) into ln P(y = k | x), without underflow."""
    a = np.asarray(log_joint)
    shifted = a - a.max(axis=-1, keepdims=True)  # the largest becomes 0
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


def by_class(X: ArrayLike, y: ArrayLike) -> list[NDArray]:
    """Return the rows of X that belong to each class."""
    X, y = np.asarray(X), np.asarray(y)
    return [X[y == k] for k in np.unique(y)]


def fit_bernoulli(X: ArrayLike, y: ArrayLike, alpha: float = 1.0) -> NDArray:
    """Return θ[k, j], the smoothed probability that input j is 1 in class k."""
    classes = by_class(X, y)  # X_k.sum(0) counts the ones of each input in class k
    return np.array([(X_k.sum(0) + alpha) / (len(X_k) + 2 * alpha) for X_k in classes])


def bernoulli_log_likelihood(X: ArrayLike, theta: ArrayLike) -> NDArray:
    """Return Σⱼ xⱼ ln θ[k, j] + (1 − xⱼ) ln (1 − θ[k, j]) for each row and class k."""
    X, theta = np.asarray(X), np.asarray(theta)
    return X @ np.log(theta).T + (1 - X) @ np.log(1 - theta).T


def count_table(
    x: ArrayLike, y: ArrayLike, K: int, V: int, weights: ArrayLike | None = None
) -> NDArray:
    """Return N[k, v], the number or total weight of class k's examples with x = v."""
    cell = np.asarray(y) * V + x  # number the cells row by row
    return np.bincount(cell, weights, minlength=K * V).reshape(K, V)


def smooth(counts: ArrayLike, alpha: float) -> NDArray:
    """Return ln((N_v + α) / (N + V α)), for each row of V counts N_v with total N."""
    padded = np.add(counts, alpha)
    return np.log(padded) - np.log(padded.sum(axis=-1, keepdims=True))


def fit_categorical(X: ArrayLike, y: ArrayLike, alpha: float = 1.0) -> list[NDArray]:
    """Return a table of ln P(xⱼ = v | y = k) for each input, coded v = 0, 1, 2, …"""
    K = len(np.unique(y))
    return [smooth(count_table(x, y, K, x.max() + 1), alpha) for x in np.transpose(X)]


def categorical_log_likelihood(X: ArrayLike, tables: Sequence[NDArray]) -> NDArray:
    """Look each input up in its table, and add the results."""
    columns = zip(np.transpose(X), tables, strict=True)
    return np.transpose(sum(table.take(x, axis=1) for x, table in columns))


def fit_gaussian(X: ArrayLike, y: ArrayLike) -> tuple[NDArray, NDArray]:
    """Return the mean μ[k, j] and the variance σ²[k, j] of input j in class k."""
    mu = np.array([X_k.mean(axis=0) for X_k in by_class(X, y)])
    var = np.array([X_k.var(axis=0) for X_k in by_class(X, y)])
    return mu, var


def share_variances(var: ArrayLike, pi: ArrayLike) -> NDArray:
    """Give every class the mean of the classes' variances, weighted by the priors π."""
    return np.broadcast_to(np.dot(pi, var), np.shape(var))


def gaussian_log_likelihood(X: ArrayLike, mu: ArrayLike, var: ArrayLike) -> NDArray:
    """Return Σⱼ ln N(xⱼ | μ[k, j], σ²[k, j]) for each row of X and each class k."""
    X, mu, var = np.asarray(X), np.asarray(mu), np.asarray(var)
    # For each class, the sum over the inputs of (x − μ)² / σ².
    distances = [(X - mu[k]) ** 2 @ (1 / var[k]) for k in range(len(mu))]
    return -0.5 * (np.transpose(distances) + np.log(2 * np.pi * var).sum(axis=1))
