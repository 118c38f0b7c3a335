"""The project's checks. `nox` runs those that every change must pass; `nox -l` lists them all."""

import shutil
import tarfile
import time
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.sessions = ["lint", "types", "tests", "bare", "docs"]

PROJECT = nox.project.load_toml("pyproject.toml")
PYTHONS = nox.project.python_versions(PROJECT)
LOWEST_ATTRS = PROJECT["project"]["dependencies"][0].replace(">=", "==")
# Everything must work without Numba, so only the sessions that are about it install `fast`.
EXTRAS = [name for name in PROJECT["project"]["optional-dependencies"] if name != "fast"]
EVERY_EXTRA = f".[{','.join(EXTRAS)}]"
IN_PARALLEL = "-n", "auto", "--dist", "worksteal"
CORE = ["base", "cards", "melds", "rules", "hand", "game"]


def group(*names: str) -> tuple[str, ...]:
    """List the requirements of some dependency groups, which an older pip can't read itself."""
    return nox.project.dependency_groups(PROJECT, *names)


def install_all(session: nox.Session, *groups: str) -> None:
    """Install the wheel with its extras. Most of the other packages' modules are never imported."""
    session.install("--no-compile", EVERY_EXTRA, *group(*groups))


@nox.session
def lint(session: nox.Session) -> None:
    """Check style, formatting and the layers."""
    session.install("-e", ".", *group("lint"))
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("lint-imports", "--no-cache")


@nox.session
def types(session: nox.Session) -> None:
    """Check the source's types, and the public API's as a user's checker sees them."""
    install_all(session, "types")
    session.run("mypy", "--strict", "src")
    session.run("python", "tests/typing/check.py")


@nox.session
def tests(session: nox.Session) -> None:
    """Test the installed wheel. The core's own tests must cover every branch of it."""
    install_all(session, "tests", "peers")
    if session.posargs:
        session.run("pytest", *session.posargs)
        return
    folders = [f"tests/{layer}" for layer in CORE] + ["tests/properties/test_secrets.py"]
    session.run("pytest", "-q", *IN_PARALLEL, "--cov", "--cov-report=", *folders)
    sources = ",".join(f"*/ginrummy/_{layer}/*" for layer in [*CORE, "options", "forms"])
    session.run("coverage", "report", f"--include={sources}", "--fail-under=100")
    session.run("pytest", "-q", *IN_PARALLEL, *(f"--ignore={folder}" for folder in folders))


@nox.session
def bare(session: nox.Session) -> None:
    """Use the wheel with nothing but the lowest attrs installed."""
    session.install(".", LOWEST_ATTRS)
    session.run("python", "tests/bare_install.py")


@nox.session
def docs(session: nox.Session) -> None:
    """Build the manual in docs/_build/html. Warnings are errors."""
    install_all(session, "docs")
    session.run("sphinx-build", "-qEW", "-j", "auto", "--keep-going", "docs", "docs/_build/html")


@nox.session(python=PYTHONS)
def pythons(session: nox.Session) -> None:
    """Test on each supported Python, and on the oldest with the lowest attrs."""
    pins = [LOWEST_ATTRS] if session.python == PYTHONS[0] else []
    session.install(EVERY_EXTRA, *group("tests"), *pins)
    session.run("pytest", "-q", *IN_PARALLEL, *session.posargs)


@nox.session
def release(session: nox.Session) -> None:
    """Build and check dist/, and test from the sdist. `-- TAG` requires that tag's version."""
    session.install(*group("release", "tests"))
    shutil.rmtree("dist", ignore_errors=True)
    session.run("python", "-m", "build")
    (sdist,), (wheel,) = Path("dist").glob("*.tar.gz"), Path("dist").glob("*.whl")
    version = wheel.name.split("-")[1]
    for tag in filter(None, session.posargs):
        if tag not in (version, f"v{version}"):
            shutil.rmtree("dist")
            session.error(f"the tag is {tag}, but the version is {version}. Tag it v{version}.")
    session.run("twine", "check", "--strict", sdist, wheel)
    session.install(f"{wheel}{EVERY_EXTRA[1:]}")
    unpacked = Path(session.create_tmp())
    with tarfile.open(sdist) as archive:
        archive.extractall(unpacked, filter="data")
    session.chdir(unpacked / sdist.name.removesuffix(".tar.gz"))
    session.run("pytest", "-q", *IN_PARALLEL)


@nox.session
def slow(session: nox.Session) -> None:
    """Run the tests that take minutes."""
    install_all(session, "tests", "peers")
    session.run("pytest", "-q", *IN_PARALLEL, "-m", "slow", *session.posargs)


@nox.session
def fast(session: nox.Session) -> None:
    """Hold the compiled kernel to the plain one, and both to the engine."""
    session.install(".[fast,testing]", *group("tests"))
    session.run("python", "-c", "import numba")  # Without it, the comparisons would be skipped.
    folders = "tests/search", "tests/analysis", "tests/bots/test_search.py"
    session.run("pytest", "-q", *folders, *session.posargs)


@nox.session
def unseeded(session: nox.Session) -> None:
    """Try the laws on fresh examples, again and again for ten minutes, or for `-- 30`."""
    install_all(session, "tests")
    minutes, *others = session.posargs or ["10"]
    end = time.monotonic() + 60 * float(minutes)
    command = "pytest", "-q", "tests/properties", "--hypothesis-profile=unseeded", *others
    session.run(*command)
    while time.monotonic() < end:
        session.run(*command)


@nox.session
def browser(session: nox.Session) -> None:
    """Play the example server's page in the Chromium that is on the PATH."""
    session.install(".", *group("browser"))
    session.run("python", "-m", "scripts.drive_page", *session.posargs)


@nox.session
def libraries(session: nox.Session) -> None:
    """Use the example server through generated clients, and train an agent. It needs npm."""
    session.install(".[rl]", *group("libraries"))
    session.run("python", "-m", "scripts.generate_clients")
    session.run("python", "-m", "scripts.train_agent")


@nox.session
def pyodide(session: nox.Session) -> None:
    """Run the library under Pyodide, in the Node on the PATH, and compare it with CPython."""
    folder, check = Path(session.create_tmp()), "tests/any_platform.py"
    session.install(".")
    session.install("--upgrade", "--target", str(folder / "packages"), ".")
    session.run("npm", "install", "--prefix", folder, "pyodide@314.0.8", external=True)
    here = session.run("python", check, silent=True)
    there = session.run("node", "scripts/in_pyodide.mjs", folder, check, silent=True, external=True)
    if not here or there != here:
        session.error(f"CPython printed:\n{here}\nPyodide printed:\n{there}")
    session.log(f"Both printed:\n{there}")


@nox.session
def bench(session: nox.Session) -> None:
    """Time the library against OpenSpiel and RLCard, or with `-- --against COMMIT` itself."""
    session.install(".[cli,fast,pydantic,rl]", *group("peers"))
    session.run("python", "-m", "benchmarks", *session.posargs)


@nox.session
def strength(session: nox.Session) -> None:
    """Measure the analysis, the five levels and the two strongest bots. It takes a CPU-hour."""
    session.install(".[fast]")
    session.run("python", "-m", "scripts.measure_analysis", *session.posargs)
    duels = "levels", "expert", "search"
    session.run("python", "-m", "scripts.measure_bots", *duels, *session.posargs)


@nox.session
def census(session: nox.Session) -> None:
    """Count every ten-card hand by its deadwood."""
    session.install(".[numpy]")
    session.run("python", "-m", "scripts.census", *session.posargs)


@nox.session
def lockstep(session: nox.Session) -> None:
    """Play 100,000 hands in step with OpenSpiel."""
    session.install(".", *group("peers"))
    session.run("python", "-m", "scripts.lockstep", *session.posargs)


@nox.session
def mutate(session: nox.Session) -> None:
    """Put small faults into the core, and count those that its own tests catch."""
    install_all(session, "tests")
    session.run("python", "-m", "scripts.mutate", *session.posargs)


@nox.session
def fuzz(session: nox.Session) -> None:
    """Fuzz each parser with atheris."""
    session.install(".", *group("fuzz"))
    session.run("python", "-m", "scripts.fuzz", *session.posargs)
