"""The model of the opponent, as log-odds. ``scripts/fit_opponent.py`` prints these lines.

Each row has the weights of the terms of the `Clues` method with its name.
"""

# fmt: off
MELD = (
    0.17, -2.10, -2.43, -4.95, 2.04, -0.26, -0.86, 2.01, 0.13, 0.63, -0.34, 0.31, -0.59, -3.01,
    0.46, 0.36, -2.98, 0.24, -0.03, 0.63, -3.19, -0.36, 0.21, -4.34, -0.20,
)
TAKEN_UNMATCHED = (
    5.43, -2.77, -0.12, -5.52,
)
NO_MORE_MELDS = (
    4.37, 4.74, 1.06, 0.86, 1.61, 0.05, -0.34, -3.94, -1.39, -2.77, 0.29, -1.19, 1.00, 2.32,
)
UNMATCHED = (
    -1.22, -0.98, -0.45, -0.93, -0.66, -0.33, 0.73, -0.62, -1.88, -0.87, -0.50, 0.20, -0.13, 0.48,
    -0.61, 0.05, 0.27, 0.27, 0.72,
)
UNPAIRED = -0.24
