"""The model of the opponent, as log-odds. ``scripts/fit_opponent.py`` prints these lines.

Each row has the weights of the terms of the `Clues` method with its name.
"""

# fmt: off
MELD = (
    0.07, -1.91, -2.20, -4.31, 1.85, 0.10, -0.70, 2.49, -0.13, 0.47, -0.70, -0.17, -0.18, -2.91,
    0.46, 0.29, -2.45, 0.41, 0.29, 0.80, -2.82, -0.12, 0.11, -2.85, 0.53,
)
TAKEN_UNMATCHED = (
    5.12, -2.60, 0.06, -5.21,
)
NO_MORE_MELDS = (
    4.43, 4.20, 0.96, 0.96, 1.50, 0.04, 0.68, -3.58, -0.92, -3.22, -0.32, -2.26, 0.91, 2.51,
)
UNMATCHED = (
    -1.22, -0.98, -0.48, -0.97, -0.73, -0.33, 1.11, -0.33, -2.05, -1.37, -0.58, 0.61, -0.14, 0.46,
    -0.58, 0.06, 0.29, 0.29, 0.60,
)
UNPAIRED = -0.26
