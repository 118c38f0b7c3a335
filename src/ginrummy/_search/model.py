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
    -1.15, -0.92, -0.44, -0.91, -0.67, -0.29, 0.44, -0.29, -2.03, -1.07, -0.58, 0.61, -0.15, 0.43,
    -0.53, 0.17, 0.22, 0.29, 0.03, 0.08, 0.51,
)
UNPAIRED = -0.27
