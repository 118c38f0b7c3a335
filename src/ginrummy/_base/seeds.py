"""Seeds, and the numbers that come from them. Stored seeds depend on every detail here."""

import hashlib
import os

from ginrummy._base.checks import check_int


def as_seed(seed: object) -> int:
    """Check a seed. For ``None``, take 256 bits from the operating system."""
    return int.from_bytes(os.urandom(32)) if seed is None else check_int(seed, "seed", 0, None)


def derive(seed: int, purpose: str) -> int:
    """Hash a seed and a purpose to 512 bits, which reveal nothing about any other purpose's."""
    return int.from_bytes(hashlib.sha512(f"ginrummy/{purpose}/{seed:x}".encode()).digest())
