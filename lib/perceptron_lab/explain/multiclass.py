"""How the neurons for several classes ended. It does not ask whether boundaries exist."""

from perceptron_lab.explain.forecast import diverges_in
from perceptron_lab.explain.numbers import counted, listed, percent
from perceptron_lab.fit import Fit
from perceptron_lab.learning.epochs import Ending


def diverging(whole: Fit) -> int:
    """How many of the neurons have diverged, or are on their way to it."""
    return sum(diverges_in(fit) is not None for fit in whole.parts)


def overall_verdict(whole: Fit, noun: str, epochs_asked: int) -> tuple[str, str]:
    """A headline and its detail. `noun` is what one row is."""
    fits = dict(zip(whole.data.classes, whole.parts, strict=True))
    if count := diverging(whole):
        done = all((diverges_in(fit) or 0) <= fit.run.epochs for fit in whole.parts)
        verb = "diverged" if done else "diverged, or will with more epochs"
        return f"{count} of the {len(fits)} neurons {verb}.", (
            "Updates overshoot, so the errors grow instead of shrinking. "
            "Use a smaller learning rate."
        )
    has_test = whole.test_scores is not None
    judged = whole.scores
    headline = (
        f"{judged.counts.trace():,} of {judged.counts.sum():,} "
        f"{'test' if has_test else 'training'} {noun}s are right ({percent(judged.accuracy)})."
    )
    keep = whole.params.keep
    sentences = [] if keep == "last" else [f"That is with the {keep} weights."]
    if has_test:
        share = percent(whole.train_scores.accuracy)
        sentences.append(f"Of the training {noun}s, {share} are right.")
    if unfinished := [name for name, fit in fits.items() if fit.wrong]:
        names = f"The neuron{'s' if len(unfinished) > 1 else ''} for {listed(unfinished)}"
        who = "Every neuron" if len(unfinished) == len(fits) else names
        sentences.append(f"{who} still made mistakes when training ended.")
    else:
        sentences.append(f"Every neuron learned to tell its own training {noun}s from the rest.")
    allowed = whole.params.epochs
    cut_short = any(fit.run.ending is Ending.OUT_OF_EPOCHS for fit in whole.parts)
    if allowed < epochs_asked and cut_short:
        sentences.append(f"This page allows each neuron {counted(allowed, 'epoch')}.")
    return headline, " ".join(sentences)
