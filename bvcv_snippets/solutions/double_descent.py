"""Solutions to the exercises on double descent."""

import numpy as np

from bvcv_snippets.arrays import Floats


def split_miss(
    X: Floats, weights: Floats, noise: Floats
) -> tuple[float, float]:
    """One fit's excess risk, as unseen signal and fitted noise."""
    inverse = np.linalg.pinv(X)
    unseen = weights - inverse @ X @ weights
    fitted_noise = inverse @ noise
    return float(unseen @ unseen), float(fitted_noise @ fitted_noise)
