"""What a server does once, so that no visitor has to wait for it."""

import os
import pkgutil
import sys
import tempfile
from functools import cache
from importlib import import_module
from threading import Lock

import pyarrow
from starlette.formparsers import MultiPartParser
from threadpoolctl import threadpool_limits

import perceptron_lab
from perceptron_lab.course.course import course
from perceptron_lab.experiments.answer import Asked
from perceptron_lab.experiments.questions import answer
from perceptron_lab.experiments.settings import EXPERIMENTS
from perceptron_lab.explain.comparison import why_they_differ
from perceptron_lab.explain.multiclass import overall_verdict
from perceptron_lab.explain.verdict import verdict
from perceptron_lab.player.message import scene
from perceptron_lab.settings.digits import DIGITS
from perceptron_lab.settings.iris import IRIS
from perceptron_lab.settings.playground import PLAYGROUND
from perceptron_lab.ui import internals, memory
from perceptron_lab.ui.server import waiting
from perceptron_lab.ui.uploads import guard_arrivals

_preparing = Lock()


def prepare() -> None:
    """Early visitors wait here, because imports in several threads at once can fail."""
    with _preparing:
        _prepare()


@cache
def _prepare() -> None:
    internals.stay_offline()
    memory.budget()  # a bad one must fail before the long part
    try:
        tempfile.gettempdir()
    except FileNotFoundError:  # nowhere is writable, so an upload must arrive in memory
        MultiPartParser.spool_max_size = sys.maxsize
    for module in pkgutil.walk_packages(perceptron_lab.__path__, "perceptron_lab."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    waiting.reached(0.4, "Compiling the learning loop…")
    _rehearse()
    # These matrices are small, and BLAS's idle threads spin on cores that other visitors need.
    threadpool_limits(1, "blas")
    pyarrow.set_cpu_count(max(1, (os.cpu_count() or 1) - 1))  # reading a file leaves them one
    guard_arrivals()
    memory.begin()
    waiting.ready.set()


def _rehearse() -> None:
    """Work out what the pages open on. That compiles the loops, and loads the datasets."""
    fit = PLAYGROUND.changed(dataset="overlap").fit()
    waiting.reached(0.6, "Compiling the replay and the measures…")
    scene(fit, evidence=True)
    verdict(fit)
    waiting.reached(0.8, "Loading the datasets…")
    why_they_differ(IRIS.fit())
    overall_verdict(DIGITS.fit(), "digit", DIGITS.epochs)
    answer(EXPERIMENTS.question, Asked(EXPERIMENTS.seed, EXPERIMENTS.seeds, EXPERIMENTS.outlier))
    course()
