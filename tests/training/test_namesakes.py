import numpy as np
import pytest

from fgner.kb import Item
from fgner.tagging import scheme
from fgner.taxonomy import load_taxonomy
from fgner.training.finder_targets import CLASSES, TAGS
from fgner.training.name_words import name_kinds
from fgner.training.namesakes import Namesakes
from fgner.training.teaching import Taught

FIGER = load_taxonomy()


@pytest.fixture(scope="module")
def namesakes():
    kinds = {"Ann Poet{}": "/person/author", "Town{}": "/location/city"}
    typed = [
        (Item("Q1", name.format(number)), [name_kinds(FIGER)[path]])
        for name, path in kinds.items()
        for number in range(30)
    ]
    return Namesakes(typed, FIGER)


def swapped(namesakes, name, coarse, belief, chance=1):
    words = ["See", *name.split(), "."]
    span = 1, len(words) - 1
    tags = np.eye(TAGS)[scheme.to_tags([(*span, CLASSES.index(coarse))], len(words))]
    beliefs = np.array([[belief.get(path, 0) for path in [*FIGER.types, "none"]]])
    sentence = Taught(words, None, tags, [span], beliefs, None)
    first, *middle, last = namesakes.swapped(sentence, chance, np.random.default_rng(0))
    assert (first, last) == ("See", ".")
    return " ".join(middle).rstrip("0123456789")


@pytest.mark.parametrize(
    ("name", "coarse", "belief", "other"),
    [
        ("Oslo", "GPE", {"/location/city": 1}, "Town"),
        ("Jo Lind", "PERSON", {"/person": 0.5, "/person/athlete": 0.5}, "Ann Poet"),
        ("Lind", "PERSON", {"/person/athlete": 1}, "Poet"),
    ],
)
def test_a_name_gives_way_to_one_of_its_kind_and_length(namesakes, name, coarse, belief, other):
    assert swapped(namesakes, name, coarse, belief) == other
    assert swapped(namesakes, name, coarse, belief, chance=0) == name


@pytest.mark.parametrize(
    ("name", "coarse", "belief"),
    [
        ("Georgia", "GPE", {"/location/city": 0.5, "/location/country": 0.5}),
        ("Parisian", "NORP", {"/location/city": 1}),
        ("San Jose", "GPE", {"/location/city": 1}),
        ("LA", "GPE", {"/location/city": 1}),
    ],
    ids=["unsure", "a people", "no name as long", "no name in capitals"],
)
def test_a_name_stays_where_no_other_would_fit(namesakes, name, coarse, belief):
    assert swapped(namesakes, name, coarse, belief) == name
