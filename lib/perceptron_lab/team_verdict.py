"""How a team's training ended, in plain words. It does not ask whether boundaries exist."""

from perceptron_lab.forecast import diverges_in
from perceptron_lab.learning import Ending
from perceptron_lab.team import Team
from perceptron_lab.wording import counted, listed, percent


def diverging(team: Team) -> int:
    """How many of the neurons have diverged, or are on their way to it."""
    return sum(diverges_in(trial) is not None for trial in team.trials)


def team_verdict(team: Team, noun: str, epochs_asked: int) -> tuple[str, str]:
    """A headline and its detail. `noun` is what one row is."""
    trials = dict(zip(team.data.classes, team.trials, strict=True))
    if count := diverging(team):
        done = all((diverges_in(trial) or 0) <= trial.run.epochs for trial in team.trials)
        verb = "diverged" if done else "diverged, or will with more epochs"
        return f"{count} of the {len(trials)} neurons {verb}.", (
            "Updates overshoot, so the errors grow instead of shrinking. "
            "The cure is a smaller learning rate."
        )
    has_test = len(team.data.test_y) > 0
    judged = team.confusion(test=has_test)
    headline = (
        f"{judged.counts.trace():,} of {judged.counts.sum():,} "
        f"{'test' if has_test else 'training'} {noun}s are right ({percent(judged.accuracy)})."
    )
    keep = team.trials[0].rule.keep
    moment = "at the end of the run" if keep == "last" else f"with the {keep} weights"
    sentences = [f"That is {moment}."]
    if has_test:
        share = percent(team.confusion(test=False).accuracy)
        sentences.append(f"Of the training {noun}s, {share} are right.")
    if unfinished := [name for name, trial in trials.items() if trial.wrong]:
        names = f"The neuron{'s' if len(unfinished) > 1 else ''} for {listed(unfinished)}"
        who = "Every neuron" if len(unfinished) == len(trials) else names
        sentences.append(f"{who} still made mistakes when training ended.")
    else:
        sentences.append(f"Every neuron learned to tell its own training {noun}s from the rest.")
    allowed = team.trials[0].rule.epochs
    cut_short = any(trial.run.ending is Ending.OUT_OF_EPOCHS for trial in team.trials)
    if allowed < epochs_asked and cut_short:
        sentences.append(f"This page allows each neuron {counted(allowed, 'epoch')}.")
    return headline, " ".join(sentences)
