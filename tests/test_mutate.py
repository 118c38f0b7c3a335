"""The mutation tester's own parts. `nox -s mutate` runs the whole."""

from pathlib import Path

import pytest

from scripts.mutants import mutants
from scripts.mutate import wilson


def mutated(code):
    return [mutant.source().decode() for mutant in mutants(Path("a.py"), code.encode())]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("x = '♥', a < b", ["x = '♥', (a <= b)"]),
        ("x = a * (b - 1)", ["x = (a + (b - 1))", "x = a * ((b + 1))", "x = a * (b - 2)"]),
        ("x = a and b", ["x = (a or b)", "x = (b)", "x = (a)"]),
        ("if not a:\n    check(a)", ["if False:\n    check(a)", "if a:\n    check(a)",
                                     "if not a:\n    pass"]),
        ("x = evolve(s, a=a, b=b)", ["x = evolve(s, b=b)", "x = evolve(s, a=a)"]),
        ("def f(a: int | None) -> Literal[1]: return isinstance(a, Knock | BigGin)", []),
    ],
)  # fmt: skip
def test_each_mutant_has_one_fault(code, expected):
    assert mutated(code) == expected


def test_every_mutant_of_a_real_file_compiles_and_differs():
    path = Path(__file__).parents[1] / "scripts/mutate.py"
    found = list(mutants(path, path.read_bytes()))
    assert len(found) > 30
    for mutant in found:
        compile(mutant.source(), path, "exec")
        assert "\n+" in mutant.diff()


def test_the_interval_is_wilsons():
    # The bounds are the two rates p for which (0.81 - p)**2 = 1.96**2 * p * (1 - p) / 100.
    assert wilson(81, 100) == pytest.approx((0.7222, 0.8749), abs=1e-4)
