"""How long a run on a page may be. The library and the command have no such limit."""

from perceptron_lab.data.dataset import Dataset
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.learning.multiclass import neurons_for
from perceptron_lab.learning.trainer import epoch_work

MOST_EPOCHS = 1_000_000
MOST_WORK = 10**10  # in `epoch_work`: a few seconds


def most_epochs(data: Dataset, params: Hyperparameters) -> int:
    """The neurons for several classes share the limit."""
    rows, columns = data.train.inputs.shape
    most = min(MOST_EPOCHS, MOST_WORK // epoch_work(rows, columns, params))
    return max(1, most // (data.one_of * neurons_for(len(data.classes), params)))
