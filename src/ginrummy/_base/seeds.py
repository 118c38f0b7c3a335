"""Seeds, and the numbers that come from them. Stored seeds depend on every detail here."""

import hashlib
import os

from ginrummy._base.checks import check_int


def as_seed(seed: object) -> int:
    """Check a seed. For ``None``, take 256 bits from the operating system."""
    return int.from_bytes(os.urandom(32)) if seed is None else check_int(seed, "seed", 0, None)


def derive(seed: int, purpose: str) -> int:
    """Return 512 bits that reveal neither the seed nor what it gives for another purpose."""
    return int.from_bytes(hashlib.sha512(f"ginrummy/{purpose}/{seed:x}".encode()).digest())
