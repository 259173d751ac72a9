"""The Iris page's evaluation."""

import streamlit as st

from perceptron_lab.comparison import scikit_learn, this_neuron, why_they_differ
from perceptron_lab.figures.regions import regions_figure
from perceptron_lab.printing import firing_rule
from perceptron_lab.team import Team
from perceptron_lab.trial import Trial, count_wrong
from perceptron_lab.ui import team as team_parts
from perceptron_lab.ui.browser import chart
from perceptron_lab.ui.exports import exports
from perceptron_lab.ui.scores import accuracy_text, show_scores, table
from perceptron_lab.ui.text import as_text
from perceptron_lab.verdict import verdict


def headline(trial: Trial) -> str:
    problem = trial.problem
    name = "Test" if problem.test else "Training"
    text = f"{name} accuracy: **{accuracy_text(this_neuron(trial).judged)}**"
    if problem.train.has_both_classes:
        text += f"  \nscikit-learn's: {accuracy_text(scikit_learn(problem).judged)}"
    return text


def beside_scikit_learn(trial: Trial) -> None:
    problem = trial.problem
    if not problem.train.has_both_classes:
        return
    models = {
        "This neuron": this_neuron(trial),
        "scikit-learn's Perceptron()": scikit_learn(problem),
    }
    table(
        ("Same flowers, same inputs", "Epochs", "Training accuracy", "Test accuracy"),
        (
            (
                name,
                f"{scored.epochs:,}",
                accuracy_text(scored.train),
                accuracy_text(scored.test) if scored.test else "–",
            )
            for name, scored in models.items()
        ),
    )
    st.markdown(why_they_differ(trial))


def report(trial: Trial) -> None:
    problem = trial.problem
    st.subheader(f"This neuron on the {'test' if problem.test else 'training'} flowers", False)
    show_scores(this_neuron(trial).judged, trial.data.classes, "iris.confusion")


def three_species(team: Team) -> None:
    """The three lines and their regions, why each neuron ended as it did, and the scores."""
    picture, words = st.columns([3, 2], gap="medium")
    with picture:
        chart(
            regions_figure(team),
            "iris.regions",
            "Three lines, and the region of each species.",
            500,
        )
    with words:
        st.markdown(
            "Each species has its own neuron, trained to tell it from the rest. A flower goes to "
            "the neuron with the highest **score**, its weighted sum."
        )
        for name, trial in zip(team.data.classes, team.trials, strict=True):
            rows = trial.problem.train
            st.markdown(f"**{name.capitalize()} against the rest.** {verdict(trial).headline}")
            st.caption(
                f"With its {trial.rule.keep} weights it gets {count_wrong(trial.run.kept, rows)} "
                f"of {len(rows)} training flowers wrong, and fires where "
                + as_text(firing_rule(trial))
            )
        st.caption(
            "A line is where one neuron's score is 0. The regions meet where two scores are "
            "equal, so their edges are not those lines."
            if len(team.data.columns) == 2
            else "With four inputs the lines and regions do not fit on two axes, so the plot "
            "shows only the petals. To see them, choose two measurements."
        )
    st.subheader(f"The three neurons on the {team_parts.judged_on(team)} flowers", False)
    team_parts.scores(team, "iris.three")
    exports(team)
