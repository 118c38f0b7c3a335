"""The time of each call that users make, beside a peer or a floor: ``python -m benchmarks``."""
