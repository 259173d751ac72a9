"""Choose the explanation. The wrong options are things that learners do believe."""

from perceptron_lab.course.question import Dice, Question, choice


def negative_weight(dice: Dice) -> Question:
    size = dice.whole(2, 6)
    return choice(
        dice,
        "A neuron fires for emails that it takes for spam. One input counts how often your own "
        f"name appears. Its weight is −{size}. What does that weight say?",
        f"Each time your name appears, z falls by {size}.",
        {
            "Your name hardly matters, because the weight is below 0.": "A negative weight does "
            "matter. Only a weight of 0 ignores its input.",
            "An email with your name in it can never be called spam.": "One weight does not "
            "decide alone. The other inputs can still bring z up to 0.",
            "Your name is a sign of spam.": "You missed the sign. Firing needs a high sum, "
            "and this input lowers it.",
        },
        hints=("What happens to z when this input goes from 0 to 1?", "It fires when z ≥ 0."),
        solution=f"The input adds −{size} × (the count) to z. That is a vote against firing. "
        "The sign gives the direction of the vote, and the size gives its strength.",
    )


def why_bias(dice: Dice) -> Question:
    short, tall = dice.whole(90, 115), dice.whole(125, 160)
    return choice(
        dice,
        f"A ride should let in a child of {tall} cm, but not one of {short} cm. A neuron has the "
        "height as its one input, and **no bias**. Why can it not do the job?",
        "Both sums always have the same sign.",
        {
            "It can, with a small enough weight.": "You made the weight smaller. Both sums get "
            "smaller, but a small positive sum still fires.",
            "It can, with a negative weight.": "You changed the weight's sign. Then both sums are "
            "negative, and both children are turned away.",
            "A neuron needs at least two inputs.": "You blamed the inputs. One is enough, "
            "once there is a bias.",
        },
        hints=("Try w₁ = 1, then 0.01, then −1.", "One sum must be below 0, and the other not."),
        solution=f"The sums are w₁ × {short} and w₁ × {tall}. Either both are below 0, or neither "
        "is. With w₁ = 1 and b = −120 they fall on either side of 0, as they should.",
    )


def converged(dice: Dice) -> Question:
    return choice(
        dice,
        f"A step neuron trains on {dice.whole(2, 9) * 5} points. Epoch {dice.whole(3, 9)} makes no "
        "update, so it has converged. What do you know for certain?",
        "Every training point is right.",
        {
            "It has found the true line.": "A line that fits need not be the true one. "
            "Many lines fit the same points, and it stopped at the first.",
            "It will get new points right.": "It has seen only the training points. A new point "
            "can fall between the learned line and the true one.",
            "Its line has the widest possible margin.": "You expected the best line. The rule "
            "stops as soon as no point is wrong, even if the line almost touches one.",
        },
        hints=("What causes an update?", "Which points has the neuron seen?"),
        solution="Only a wrong point causes an update. So an epoch without one proves that all "
        "training points are right. It proves nothing about any other point.",
    )


def more_epochs(dice: Dice) -> Question:
    epochs = dice.whole(2, 9) * 10
    return choice(
        dice,
        f"No line separates some points. After {epochs} epochs a step neuron has a few of them "
        f"wrong. You train it for {epochs * 100:,} epochs instead. What can you expect?",
        "Some are still wrong. There may even be more.",
        {
            "All points are right in the end.": "More time cannot help. Training only moves the "
            "line, and no line fits.",
            "Some are still wrong, but never more than before.": "You expected steady progress. "
            "An update looks at one point only, and can make several others wrong.",
            "The line comes to rest in the best place.": "You expected the line to stop moving. "
            "While any point is wrong, every epoch makes another update.",
        },
        hints=(
            "Can there ever be an epoch with no update?",
            "Does an update check the other points?",
        ),
        solution="Some point is always wrong, so the updates never stop. Each helps one point and "
        "may hurt others. The last line is only where training happened to stop.",
    )


def peeking(dice: Dice) -> Question:
    tries, score = dice.whole(2, 6) * 10, dice.whole(94, 98)
    return choice(
        dice,
        f"You try {tries} settings and keep the one with the best test accuracy, {score}%. "
        "What should you expect on flowers picked tomorrow?",
        "Probably less, because the test flowers chose it.",
        {
            f"{score}%, because the neuron never trained on the test flowers.": "You counted "
            "only the training. Choosing by test score also uses the test flowers.",
            "Probably more, because this is the best setting.": "The best of many scores is "
            "partly luck, and the luck will not repeat.",
            "The training accuracy would be a fairer guess.": "You chose points that the neuron "
            "has trained on. It may do worse on new data.",
        },
        hints=(
            "A test score is part skill and part luck.",
            "Does the best of many scores tend to have had good luck, or bad?",
        ),
        solution="Picking the top score also picks good luck, and luck does not repeat. "
        "For an honest score, set some flowers aside, and use them once, at the very end.",
    )


def sigmoid_on_xor(dice: Dice) -> Question:
    return choice(
        dice,
        "A friend says: “The sigmoid is a curve, so one sigmoid neuron can bend its boundary and "
        "learn XOR.” An output of 0.5 or more counts as class 1. What is wrong with that?",
        "Its boundary is still a straight line.",
        {
            "Nothing, but it needs many more epochs.": "You blamed the training. No weights "
            "solve XOR, so there is nothing for it to find.",
            "Nothing, but it needs a smaller learning rate.": "You blamed the rate. It changes "
            "the path to a line, not the shape of the boundary.",
            "The sigmoid is the wrong curve. Tanh would work.": "You changed the curve. Tanh "
            "also only rises with z, so its boundary is straight too.",
        },
        hints=("For which z is the sigmoid 0.5?", "What shape is w₁x₁ + w₂x₂ + b = 0?"),
        solution="The sigmoid only ever rises, and is 0.5 at z = 0. So it says class 1 exactly "
        "where z ≥ 0, as the step does. The curve is in the graph of output against z. "
        "The boundary between the points stays straight.",
    )
