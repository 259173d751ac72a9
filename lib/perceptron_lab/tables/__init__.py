"""From a user's file to examples that a perceptron can learn from, in two steps.

>>> table = read_table("id,hours,sleep,result\\n1,2,5,fail\\n2,9,8,pass\\n3,7,?,pass")
>>> examples = make_examples(table)
>>> examples.features, examples.classes, examples.rows_dropped
(('hours', 'sleep'), ('fail', 'pass'), 1)
"""

from perceptron_lab.tables.examples import Caveat, Choices, Examples, LeftOut, make_examples
from perceptron_lab.tables.reading import BUNDLED, bundled_table, read_table
from perceptron_lab.tables.table import NO_LIMITS, PAGE_LIMITS, Column, Limits, Table, TableError

__all__ = [
    "BUNDLED",
    "NO_LIMITS",
    "PAGE_LIMITS",
    "Caveat",
    "Choices",
    "Column",
    "Examples",
    "LeftOut",
    "Limits",
    "Table",
    "TableError",
    "bundled_table",
    "make_examples",
    "read_table",
]
