from itertools import product

import numpy as np
import pandas as pd

from granapp import TreeClassifier
from granapp.text.shortening import shortened_rule, without_last_words
from granapp.text.wording import rule_text


def test_rules_lose_what_their_neighbours_share_and_stay_distinct():
    frame = pd.DataFrame(product("01", repeat=5), columns=list("abcde"))
    tree = TreeClassifier("id3").fit(frame, frame.astype(int).sum(axis=1) % 2).tree_
    leaves = np.flatnonzero(tree.is_leaf).tolist()

    def shortened(line, room):
        around = [leaves[line - 1], leaves[line + 1]]
        return shortened_rule(tree, leaves[line], around, lambda text: len(text) <= room)

    assert shortened(1, 99) == rule_text(tree, leaves[1])
    assert shortened(1, 30) == "… c = 0 AND d = 0 AND e = 1"
    assert [shortened(line, 15) for line in (15, 16)] == ["a = 0 … e = 1", "a = 1 … e = 0"]
    texts = [shortened(line, 5) for line in range(1, 31)]
    assert all(map(str.__ne__, texts, texts[1:]))


def test_a_rule_that_is_still_too_long_is_cut_between_words():
    rule = "purpose in {new car, furniture} … amount ≤ 1200"
    cuts = [without_last_words(rule, lambda text, n=n: len(text) <= n) for n in (99, 36, 28)]
    assert cuts == [rule, "purpose in {new car, furniture} …", "purpose in {new car, …"]
