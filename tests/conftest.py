import random
import types

import pytest
from hypothesis import HealthCheck, settings

# Seeded and untimed, so that a run passes or fails the same on any machine.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def repeatable_deals(request, monkeypatch):
    """Give a test the same "unseeded" deals at every run, so that it can't fail by chance."""
    system = types.SimpleNamespace(urandom=random.Random(request.node.nodeid).randbytes)
    monkeypatch.setattr("ginrummy._base.seeds.os", system)
