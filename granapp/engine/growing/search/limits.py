"""How deep and how long a search goes. Work is counted in steps of about a nanosecond."""

from granapp.engine.model.settings import Settings

MAX_LEVELS = 128
STEPS_PER_SLICE = 10_000_000  # between two looks at the job
_STEPS_PER_BUDGET = 1_000_000_000


def depth_limit(settings: Settings) -> int:
    return MAX_LEVELS if settings.max_depth is None else min(settings.max_depth, MAX_LEVELS)


def step_limit(settings: Settings) -> int:
    return int(settings.budget * _STEPS_PER_BUDGET)
