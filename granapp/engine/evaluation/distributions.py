"""The tail probabilities that the tests need."""

import math
from functools import cache

import numpy as np

_WIDEST_EXACT = 300  # a count's standard deviation; beyond it, the normal curve is as good


def t_two_sided(t: float, degrees: float) -> float:
    """The chance that Student's t is further from 0 than `t`."""
    return _incomplete_beta(degrees / 2, 0.5, degrees / (degrees + t * t))


@cache
def t_critical(level: float, degrees: int) -> float:
    """The t whose two-sided tail probability is `level`."""
    low, high = 0.0, 1e4
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if t_two_sided(middle, degrees) > level else (low, middle)
    return high


def welch(move: float, first: float, n_first: float, second: float, n_second: float) -> float:
    """The p-value of a difference of two means, given each sample's own variance and size."""
    errors = first / (n_first - 1), second / (n_second - 1)
    if not (total := sum(errors)):
        return float(move == 0)
    degrees = 1 / (
        (errors[0] / total) ** 2 / (n_first - 1) + (errors[1] / total) ** 2 / (n_second - 1)
    )
    return t_two_sided(move / math.sqrt(total), degrees)


def sign_test(wins: int, losses: int) -> float:
    """The chance that a fair coin gives a result at least this uneven."""
    if wins == losses:
        return 1.0
    return min(2 * _incomplete_beta(max(wins, losses), min(wins, losses) + 1, 0.5), 1.0)


def fisher_exact(first: int, n_first: int, second: int, n_second: int) -> float:
    """The chance of two counts at most as likely as these, if both samples have one rate."""
    total, hits = n_first + n_second, first + second
    mean = hits * n_first / total
    deviation = math.sqrt(mean * (1 - hits / total) * n_second / max(total - 1, 1))
    if deviation > _WIDEST_EXACT:
        return math.erfc(abs(first - mean) / deviation / math.sqrt(2))
    reach = 40 * deviation + 200  # the chances further out are too small for a float
    low = max(0, hits - n_second, int(mean - reach))
    high = min(hits, n_first, int(mean + reach))
    if not low <= first <= high:
        return 0.0
    k = np.arange(low, high, dtype=float)
    steps = np.log((hits - k) * (n_first - k) / ((k + 1) * (n_second - hits + k + 1)))
    logs = np.append(0, steps.cumsum())
    chances = np.exp(logs - logs.max())
    return min(float(chances[logs <= logs[first - low] + 1e-7].sum() / chances.sum()), 1.0)


def chi_squared_tail(x: float, degrees: int) -> float:
    """The chance of a larger χ². Each two degrees of freedom add one term."""
    if x <= 0:
        return 1.0
    half, powers = x / 2, (each / 2 for each in range(degrees % 2, degrees, 2))
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(degrees % 2 * math.erfc(math.sqrt(half)) + sum(terms), 1.0)


def _incomplete_beta(a: float, b: float, x: float) -> float:
    """The regularised I_x(a, b), from its continued fraction by Lentz's method."""
    if x <= 0 or x >= 1:
        return float(x >= 1)
    if x > (a + 1) / (a + b + 2):
        return 1 - _incomplete_beta(b, a, 1 - x)  # the side on which the fraction converges fast
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    front = math.exp(a * math.log(x) + b * math.log1p(-x) - log_beta) / a
    fraction, upper, lower = 1.0, 1.0, 0.0
    for step in range(1, 100_000):
        m = step // 2
        factor = -(a + m) * (a + b + m) if step % 2 else m * (b - m)
        term = factor * x / ((a + step - 1) * (a + step))
        upper = (1 + term / upper) or 1e-300
        lower = 1 / ((1 + term * lower) or 1e-300)
        fraction *= upper * lower
        if abs(upper * lower - 1) < 1e-14:
            break
    return front / fraction
