"""Means with 95% confidence intervals."""

from math import sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from ..messages import Estimate

Z = NormalDist().inv_cdf(0.975)


def mean(sample: ArrayLike) -> Estimate:
    values = np.asarray(sample)
    return _estimate(values.mean(), values.mean(), Z * values.std(ddof=1) / sqrt(values.size))


def share(sample: ArrayLike) -> Estimate:
    """The mean of results from 0 to 1, with Wilson's interval, which is still valid when all results are the same.

    Draws count as half a win and half a loss, which makes the interval a little too wide.
    """
    values = np.asarray(sample)
    rate, prior = values.mean(), Z**2 / values.size
    margin = sqrt(prior * rate * (1 - rate) + prior**2 / 4)
    return _estimate(rate, (rate + prior / 2) / (1 + prior), margin / (1 + prior))


def slope(causes: ArrayLike, results: ArrayLike) -> Estimate:
    """The change in the result for one unit of the cause, when both are centred on zero."""
    x, y = np.asarray(causes, float), np.asarray(results)
    weight = (x * x).sum()
    effect = (x * y).sum() / weight
    return _estimate(effect, effect, Z * sqrt(((x * (y - effect * x)) ** 2).sum()) / weight)


def _estimate(value: float, centre: float, margin: float) -> Estimate:
    value, low, high = (round(float(number), 4) for number in (value, centre - margin, centre + margin))
    return Estimate(mean=value, low=low, high=high)
