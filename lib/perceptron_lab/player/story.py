"""One plain sentence on what a visit did. The player fills in the names in braces."""

from itertools import product

import numpy as np

from perceptron_lab.arrays import Bools, Ints
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.learning.neuron import Neuron
from perceptron_lab.learning.rules import OUTPUT, RULES
from perceptron_lab.replay import Steps

RIGHT = "The neuron rightly said {truth} for {point}"
WRONG = "The neuron said {other} for {point}, but the answer is {truth}"
TIED = "The sum for {point} is exactly on the boundary, which counts as a mistake"
ANSWERS, DIRECTIONS = (RIGHT, WRONG, TIED), (-1, 0, 1)
FINISHED = len(ANSWERS) * len(DIRECTIONS)


def sentences(params: Hyperparameters, *, standardised: bool) -> list[str]:
    """One for each number that `cases` gives, and then the one for `FINISHED`."""
    rule, point = RULES[params.rule], "the standardised point" if standardised else "the point"
    acts = {}
    for direction, (verb, to) in {1: ("adds", "to"), -1: ("subtracts", "from")}.items():
        bias = f", and {{amount}} {to} its bias" if params.fit_intercept else ""
        acts[direction] = f"{verb} {{amount}} × {point} {to} its weights{bias}"
    misses = ", but its output is {output} and the target is {target}. So it"

    def sentence(answer: str, direction: int) -> str:
        if not direction:
            why = "" if answer == RIGHT else f", because {rule.no_update}"
            return f"{answer}. Its weights stay{why}."
        link = ". So it" if answer != RIGHT else misses if OUTPUT in rule.lines else ". It still"
        return f"{answer}{link} {acts[direction]}."

    told = [sentence(*case) for case in product(ANSWERS, DIRECTIONS)]
    return [*told, "This neuron has finished training, so its weights stay."]


def cases(params: Hyperparameters, steps: Steps, positive: Bools) -> Ints:
    """Which sentence fits each visit."""
    scores = steps.z - params.level
    wrong = Neuron(params, steps.neurons.state).wrong_at(scores, positive)
    tied = (scores == 0) & (params.ties == "mistake")
    direction = np.sign(np.nan_to_num(steps.errors)).astype(int)
    found: Ints = len(DIRECTIONS) * np.where(tied, 2, wrong) + direction + 1
    return found
