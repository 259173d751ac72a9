"""A copy of the package that a student has edited: a new activation, a new rule, a broken step."""

import shutil

from tests.serving import ROOT

SOFTSIGN = """
def softsign(z):
    return z / (1 + abs(z))

def softsign_slope(z):
    return 1 / (1 + abs(z)) ** 2

ACTIVATIONS = MappingProxyType({
    "softsign": Activation(
        "Softsign", softsign, softsign_slope, Family.BOUNDED, {(-1, 1): 0.0}, "", "", "", ""
    )} |
"""
CUBED = """
def cubed_rule(neuron, z, target):
    return (target - output(neuron, z, target)) ** 3

RULES = MappingProxyType({
    "cubed": Rule(
        "The cubed error",
        cubed_rule,
        {Family.BOUNDED: Promise()},
        (OUTPUT, ERROR, Line("Cube", "error × error × error")),
        update="rate × cube × x",
    )} |
"""
EDITS = [
    ("activations.py", "ACTIVATIONS = MappingProxyType(\n", SOFTSIGN),
    ("activations.py", "return 1.0 if z >= 0 else 0.0", "return 42.0"),
    ("rules.py", "RULES = MappingProxyType(\n", CUBED),
]


def changed_package(folder):
    """Returns what to put in PYTHONPATH. The copy includes the machine code on disk."""
    shutil.copytree(ROOT / "lib", folder / "lib")
    for name, old, new in EDITS:
        path = folder / "lib/perceptron_lab/learning" / name
        source = path.read_text("utf-8")
        assert old in source
        path.write_text(source.replace(old, new), "utf-8")
    return str(folder / "lib")


def by_hand(X, y, rate, epochs):
    """The weights after each visit, by the cubed error with softsign."""
    w, path = [0.0, 0.0, 0.0], []
    for x, label in [*zip(X, y, strict=True)] * epochs:
        z = w[0] * x[0] + w[1] * x[1] + w[2]
        cube = (2 * label - 1 - z / (1 + abs(z))) ** 3
        path.append(w := [a + rate * cube * b for a, b in zip(w, [*x, 1], strict=True)])
    return path
