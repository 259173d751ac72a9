from itertools import product

import numpy as np
import pytest

from perceptron_lab.tables import Choices, TableError, make_examples, read_table

BIRDS = read_table("""\
Species,Bird ID,island,wing span,mass,sex,year,legs,note
Gull,11,North,10,1.5,f,2007,2,
gull ,12,South,11,2.5,NA,2007,2,
Gull,13,East,12,NA,m,2008,2,
Tern,14,North,20,3.5,m,2008,2,
Skua,15,South,30,4.5,f,2009,2,
""")
SCORES = read_table("x,quality\n" + "".join(f"{i}.5,{q}\n" for i, q in enumerate("3555666678")))


def test_first_guesses():
    examples = make_examples(BIRDS)
    assert examples.X.tolist() == [[10, 1.5], [11, 2.5], [20, 3.5], [30, 4.5]]
    assert (examples.classes, examples.y.tolist()) == (("Gull", "Skua", "Tern"), [0, 0, 2, 1])
    assert examples.rows_dropped == 1
    assert examples.choices == Choices(label="Species", features=("wing span", "mass"))
    assert {out.column: out.reason for out in examples.left_out} == {
        "Bird ID": "id",
        "island": "text",
        "sex": "text",
        "year": "year",
        "legs": "constant",
        "note": "empty",
    }


def test_names_match_forgivingly_and_only_chosen_gaps_drop_rows():
    examples = make_examples(BIRDS, Choices(" species", "TERN", features=("Wing_Span", "year")))
    assert (examples.features, examples.rows_dropped) == (("wing span", "year"), 0)
    assert (examples.classes, examples.y.tolist()) == (("not Tern", "Tern"), [0, 0, 0, 1, 0])


def test_the_positive_class_comes_second():
    examples = make_examples(BIRDS, Choices("sex", "f", features=("wing span",)))
    assert (examples.classes, examples.y.tolist()) == (("m", "f"), [1, 0, 0, 1])


def test_encoding():
    examples = make_examples(BIRDS, Choices(features=("island", "sex")))
    assert examples.features == ("island = East", "island = North", "island = South", "sex = m")
    assert examples.X.tolist() == [[0, 1, 0, 0], [1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 0]]
    guessed = make_examples(BIRDS, Choices(encode_text=True))
    assert guessed.choices.features == ("island", "wing span", "mass", "sex")


def test_many_different_texts_are_neither_inputs_nor_classes():
    table = read_table("town,x,label\n" + "".join(f"t{i // 2},{i},{i % 2}\n" for i in range(300)))
    assert make_examples(table, Choices(encode_text=True)).features == ("x",)
    with pytest.raises(TableError, match="adds 150 inputs"):
        make_examples(table, Choices(features=("town",)))
    with pytest.raises(TableError, match="150 different values"):
        make_examples(table, Choices(label="town"))


@pytest.mark.parametrize(
    ("choices", "positive", "count"),
    [
        (Choices(), "6 or more", 6),
        (Choices(threshold=6.5), "6.5 or more", 2),
        (Choices(positive="7"), "7 or more", 2),
        (Choices(positive=">= 5"), "5 or more", 9),
        (Choices(positive="8+"), "8 or more", 1),
        (Choices(positive=">3"), "5 or more", 9),
        (Choices(positive="=5.0"), "5", 3),
    ],
)
def test_a_score_as_the_label(choices, positive, count):
    examples = make_examples(SCORES, choices)
    assert (examples.classes[1], examples.y.sum()) == (positive, count)
    assert np.array_equal(make_examples(SCORES, examples.choices).y, examples.y)


def test_small_whole_numbers_are_classes():
    table = read_table("".join(f"{i % 3 + 1},{i}.5,{i * i}\n" for i in range(9)))
    assert make_examples(table).classes == ("1", "2", "3")
    assert make_examples(table, Choices(positive="2")).classes == ("not 2", "2")


def table_of(header, *rows):
    return read_table("\n".join([header, *(",".join(map(str, row)) for row in rows)]))


@pytest.mark.parametrize(
    ("text", "label", "other"),
    [
        ("a,Class,b\n1,u,0\n2,v,1\n3,u,1", "Class", "b"),
        ("a,label,b\n1,u,0\n2,v,1\n3,u,1", "label", None),
        ("class,age,Survived\nu,5,0\nv,7,1\nu,9,1", "Survived", "class"),
        ("x,y,colour\n1,0,red\n2,1,blue\n3,1,red", "colour", None),
        ("id,kind,size\n1,u,0.5\n2,v,0.7\n3,u,0.9", "kind", "size"),
        ("size,price\n1.5,10.5\n2.5,20.5\n3.5,40.5", "price", None),
        ("sex,age,tier\nf,20,1\nm,31,1\nf,42,2\nm,53,2\nf,64,3\nm,75,3", "tier", "sex"),
        ("ill,q1,q2\n0,1,1\n1,1,2\n0,2,3\n1,3,1\n0,3,2\n1,2,3", "ill", "q2"),
        ("L,1,1\nR,1,2\nB,2,3\nL,3,1\nR,3,3\nB,2,2", "column 1", "column 3"),
        ("a,b,out\n0,0,0\n0,1,1\n1,0,1\n1,1,0", "out", None),
        ("out,a,b\n0,0,0\n0,0,1\n0,1,0\n1,1,1", "out", "b"),
        ("size,kind,remark\n1.5,u,ok\n2.5,v,ok\n3.5,u,ok", "kind", None),
    ],
)
def test_the_label_is_guessed_and_a_rival_is_named(text, label, other):
    table = read_table(text)
    examples = make_examples(table, Choices(encode_text=True))
    assert (examples.choices.label, examples.other_label) == (label, other)
    assert make_examples(table, examples.choices).other_label is None
    if other:
        assert make_examples(table, examples.caveats[0].instead).choices.label == other


PETS = table_of("mass,cat,dog,fish", *([k + 0.5, *np.eye(3, dtype=int)[k % 3]] for k in range(9)))


def test_a_one_hot_label_gives_classes():
    examples = make_examples(PETS)
    assert (examples.classes, examples.features) == (("cat", "dog", "fish"), ("mass",))
    assert (examples.y.tolist(), examples.left_out) == ([0, 1, 2] * 3, ())
    for choices in examples.choices, Choices("dog", one_hot=True):
        assert make_examples(PETS, choices).y.tolist() == [0, 1, 2] * 3
    assert make_examples(PETS, Choices(positive="dog")).classes == ("not dog", "dog")


def test_one_named_column_of_a_one_hot_label_is_learned_without_the_others():
    examples = make_examples(PETS, Choices("dog"))
    assert (examples.y.tolist(), examples.features) == ([0, 1, 0] * 3, ("mass",))
    insisted = make_examples(PETS, Choices("dog", features=("cat", "fish")))
    assert [caveat.kind for caveat in insisted.caveats] == ["gives away"]


def test_an_input_that_recodes_the_label_is_left_out_unless_chosen():
    names = ["First", "Second", "Third"]
    table = table_of("rank,fare,class", *([k % 3 + 1, k * 1.5, names[k % 3]] for k in range(9)))
    examples = make_examples(table)
    assert (examples.features, examples.other_label) == (("fare",), None)
    assert [(out.column, out.reason) for out in examples.left_out] == [("rank", "recode")]
    insisted = make_examples(table, Choices(features=("rank", "fare")))
    assert [caveat.kind for caveat in insisted.caveats] == ["gives away"]


@pytest.mark.parametrize(("inputs", "repeats"), [(1, 1), (2, 1), (3, 1), (5, 1), (2, 10)])
def test_a_gate_may_copy_or_negate_an_input(inputs, repeats):
    names, cases = [*"abcde"[:inputs]], list(product([0, 1], repeat=inputs)) * repeats
    for flip in 0, 1:
        table = table_of(",".join([*names, "out"]), *([*case, case[0] ^ flip] for case in cases))
        examples = make_examples(table)
        assert (list(examples.features), examples.caveats) == (names, ())


def test_true_and_false_are_inputs_and_classes():
    table = read_table("p,out\nTRUE,False\nfalse,True")
    examples = make_examples(table)
    assert (examples.X.tolist(), examples.classes) == ([[1], [0]], ("False", "True"))
    assert make_examples(table, Choices(positive="false")).y.tolist() == [1, 0]


@pytest.mark.parametrize(
    ("first_column", "is_id"),
    [
        (range(1, 31), True),
        ([1_000_003 + 7919 * (i % 28) for i in range(30)], True),  # serial numbers that repeat
        ([25_003 + 1919 * i for i in range(30)], False),  # areas
        ([200_000 + 1500 * i for i in range(30)], False),  # prices
        (range(1, 7), False),
    ],
)
def test_ids_without_a_name(first_column, is_id):
    table = read_table("".join(f"{n},{i}.5,{i % 2}\n" for i, n in enumerate(first_column)))
    assert ("column 1" not in make_examples(table).features) == is_id


def test_a_lone_class_is_pointed_out():
    table = read_table("x,label\n" + "1,cat\n2,dog\n" * 12 + "3,dgo")
    assert "'dgo'" in make_examples(table).notes[0]


@pytest.mark.parametrize(
    ("table", "choices", "cause"),
    [
        (read_table("1.5,2,u\n2.5,3,U\n3.5,4,u"), Choices(), "only one class, 'u'"),
        (read_table("a,b\n1,u\n-inf,v"), Choices(), "'a' has an infinite value in data row 2"),
        (read_table("a,b\n1,u\n1e999,v"), Choices(), "infinite"),
        (read_table("a,b\nx,u\ny,v"), Choices(), "No column is left.*text"),
        (read_table("a,b\n1,?\n?,v\n2,u"), Choices(features=("a",)), "Fewer than two rows"),
        (BIRDS, Choices(label="kind"), "No column matches 'kind'.*'Species', 'Bird ID'"),
        (BIRDS, Choices(positive="Auk"), "No class matches 'Auk'.*'Gull', 'Skua', 'Tern'"),
        (BIRDS, Choices(label="mass", features=("mass",)), "both the label and an input"),
        (BIRDS, Choices(features=("note",)), "'note' has no values"),
        (BIRDS, Choices(threshold=1), "holds text"),
        (BIRDS, Choices(one_hot=True), "not part of a one-hot label"),
        (SCORES, Choices(threshold=3), "one class.*from 3 to 8"),
        (SCORES, Choices(positive="good"), "numbers from 3 to 8"),
        (SCORES, Choices(positive="6", threshold=6), "not both"),
    ],
)
def test_refusals_name_the_cause(table, choices, cause):
    with pytest.raises(TableError, match=cause):
        make_examples(table, choices)
