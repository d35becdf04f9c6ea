"""Breeding trees. Only the subtree that changes is evaluated, on bitsets.

A genome is a tree's nodes in preorder. Each operator picks a node and develops a new subtree there
from a *template*, a subtree of any genome: the template's questions are asked where they still
split the rows, greedy splits go on where it ends, and whatever does not pay its price is pruned.
"""

from typing import NamedTuple

import numpy as np

from granapp.engine.arrays import Floats, Ints, Longs, Words
from granapp.engine.growing.search.kernels.row_sets import (
    NO_QUESTION,
    UNUSABLE,
    RowSets,
    best_question,
    n_branches,
    narrow,
    rate_questions,
    size_weight_errors,
)
from granapp.engine.runtime.jit import inner, kernel
from granapp.engine.runtime.machine import load_flag

# `branch` leads to the node from its parent; the last three describe the node's whole subtree.
GENE = np.dtype([(name, np.int32) for name in ("question", "branch", "size", "errors", "leaves")])
STEP = np.dtype([(name, np.int64) for name in ("node", "template", "branch", "is_aligned")])
NO_TEMPLATE = -1
CROSSOVER, RESPLIT, SHIFT, REGROW, PRUNE = range(5)


class Population(NamedTuple):
    # The living trees, then the best tree yet of each size class, then the child being built,
    # and last a spare for seeds.
    genomes: np.ndarray
    n_living: int
    size_class: Ints  # the slot for each number of leaves
    error_cost: int  # a tree costs errors · error_cost + leaves · leaf_cost
    leaf_cost: int
    random_state: Words  # one number
    # Working space.
    offspring: np.ndarray
    path: Longs
    steps: np.ndarray  # one for each level that a tree may have
    merits: Floats


@inner
def _random_below(population: Population, bound: int) -> int:
    state = population.random_state[0] * np.uint64(6364136223846793005) + np.uint64(1)
    population.random_state[0] = state
    return int(np.int64(state >> np.uint64(32))) * bound >> 32


@inner
def _child(genome: np.ndarray, node: int, branch: int) -> int:
    child = node + 1
    while child < node + genome[node].size:
        if genome[child].branch == branch:
            return child
        child += genome[child].size
    return NO_TEMPLATE


@inner
def _first_usable(sets: RowSets, level: int, donor: np.ndarray, node: int) -> int:
    """The template's first node whose question splits the set, or the leaf that most rows reach."""
    while node != NO_TEMPLATE and donor[node].question != NO_QUESTION:
        question = donor[node].question
        total = largest = largest_branch = 0
        smallest = 2**62
        for branch in range(n_branches(sets, question)):
            size = narrow(sets, level, question, branch)
            total += size
            if size > 0:
                smallest = min(smallest, size)
            if size > largest:
                largest, largest_branch = size, branch
        if sets.min_leaf <= smallest < total:
            break
        node = _child(donor, node, largest_branch)
    return node


@inner
def _tournament(population: Population) -> int:
    """The best of a few usable questions, drawn at random."""
    merits = population.merits
    draws = 1 << _random_below(population, 6)
    best = NO_QUESTION
    for _ in range(draws):
        question = _random_below(population, len(merits))
        for _ in range(len(merits)):
            if merits[question] != UNUSABLE:
                break
            question = (question + 1) % len(merits)
        if merits[question] == UNUSABLE:
            break
        if best == NO_QUESTION or merits[question] > merits[best]:
            best = question
    return best


@inner
def _develop(
    sets: RowSets,
    population: Population,
    top: int,
    operator: int,
    donor: np.ndarray,
    template: int,
    leaf_cost: int,
    may_grow: bool,
) -> None:
    """Grow `population.offspring` for the set at level `top`."""
    genes, steps, error_cost = population.offspring, population.steps, population.error_cost
    level, end, branch = top, 0, 0
    while True:
        # A new node, for the set at `level`.
        gene, step = genes[end], steps[level]
        errors = size_weight_errors(sets, sets.totals[level])[2]
        gene.branch, gene.errors, gene.leaves = branch, errors, 1
        question, is_aligned = NO_QUESTION, True
        may_split = level + 1 < len(steps) and not load_flag(sets.cancelled)
        if may_split and errors * error_cost > leaf_cost:
            if level == top and operator in (RESPLIT, SHIFT, REGROW):
                rate_questions(sets, level, population.merits)
                question, is_aligned = _tournament(population), False
                if operator == SHIFT:  # a nearby threshold, with the same subtrees below
                    old = donor[template].question
                    near = old + _random_below(population, 7) - 3
                    is_binary = min(old, near) >= 0 and max(old, near) < sets.n_binary
                    if is_binary and population.merits[near] != UNUSABLE:
                        question, is_aligned = near, True
            else:
                template = _first_usable(sets, level, donor, template)
                if template != NO_TEMPLATE:
                    question = donor[template].question
                if question == NO_QUESTION and may_grow:
                    rate_questions(sets, level, population.merits)
                    question, template = best_question(population.merits), NO_TEMPLATE
        gene.question = question
        step.node, step.template, step.branch, step.is_aligned = end, template, 0, is_aligned
        end += 1

        # Finish nodes until one has a branch left.
        while True:
            step = steps[level]
            gene = genes[step.node]
            question = gene.question
            if question != NO_QUESTION and step.branch < n_branches(sets, question):
                branch = step.branch
                step.branch += 1
                if narrow(sets, level, question, branch) == 0:
                    continue
                if end < len(genes):
                    template = step.template
                    if template != NO_TEMPLATE and step.is_aligned:
                        template = _child(donor, template, branch)
                    level += 1
                    break
                question = NO_QUESTION  # no room for its children
            errors = leaves = 0
            child = step.node + 1
            while child < end:
                errors += genes[child].errors
                leaves += genes[child].leaves
                child += genes[child].size
            saved = (gene.errors - errors) * error_cost - (leaves - 1) * leaf_cost
            if question != NO_QUESTION and saved > 0:
                gene.errors, gene.leaves = errors, leaves
            else:
                gene.question, end = NO_QUESTION, step.node + 1
            gene.size = end - step.node
            sets.work[0] += 60
            if level == top:
                return
            level -= 1


@inner
def _copy(source: np.ndarray, start: int, target: np.ndarray, to: int, length: int) -> None:
    for place in range(length):
        target[to + place] = source[start + place]


@kernel
def breed(
    sets: RowSets,
    population: Population,
    slot: int,
    node: int,
    operator: int,
    donor: int,
    template: int,
    leaf_cost: int,
    may_grow: bool,
) -> None:
    """Change one node of a tree. The child replaces a living parent that is no fitter, and the
    best tree of its size if it beats that."""
    genomes, path, fresh = population.genomes, population.path, population.offspring
    parent = genomes[slot]
    level = path[0] = 0
    while path[level] != node:
        child = path[level] + 1
        while child + parent[child].size <= node:
            child += parent[child].size
        narrow(sets, level, parent[path[level]].question, parent[child].branch)
        level += 1
        path[level] = child
    _develop(sets, population, level, operator, genomes[donor], template, leaf_cost, may_grow)

    old, new = parent[node], fresh[0]
    new.branch = old.branch
    more_nodes, more_leaves = new.size - old.size, new.leaves - old.leaves
    more_errors = new.errors - old.errors
    size, rest = parent[0].size + more_nodes, node + old.size
    if size > len(fresh):
        return
    errors, leaves = parent[0].errors + more_errors, parent[0].leaves + more_leaves
    rival = genomes[population.size_class[leaves]]
    is_record = rival[0].size == 0 or (errors, leaves) < (rival[0].errors, rival[0].leaves)
    change = more_errors * population.error_cost + more_leaves * population.leaf_cost
    is_fitter = slot < population.n_living and change <= 0
    if not (is_record or is_fitter):
        return
    child_genome = genomes[len(genomes) - 2]
    _copy(parent, 0, child_genome, 0, node)
    _copy(fresh, 0, child_genome, node, new.size)
    _copy(parent, rest, child_genome, node + new.size, parent[0].size - rest)
    for above in range(level):
        gene = child_genome[path[above]]
        gene.size += more_nodes
        gene.errors += more_errors
        gene.leaves += more_leaves
    if is_record:
        _copy(child_genome, 0, rival, 0, size)
    if is_fitter:
        _copy(child_genome, 0, parent, 0, size)
    sets.work[0] += 2 * size


@inner
def _random_node(population: Population, genome: np.ndarray) -> int:
    """A node where something can be gained, if a few draws find one."""
    node = 0
    for _ in range(8):
        node = _random_below(population, genome[0].size)
        if genome[node].errors > 0 or genome[node].leaves > 2:
            break
    return node


@kernel
def evolve(sets: RowSets, population: Population, until: int) -> None:
    """Breed until the work counter reaches `until`."""
    genomes, n_living = population.genomes, population.n_living
    while sets.work[0] < until:
        sets.work[0] += 200
        slot = _random_below(population, n_living)
        donor = _random_below(population, n_living)
        leaf_cost = population.leaf_cost
        # A third of the parents come from the front, each with a price that suits its size.
        record = n_living + _random_below(population, len(genomes) - 2 - n_living)
        if _random_below(population, 3) == 0 and genomes[record, 0].size > 0:
            slot = record
            slope = population.error_cost * genomes[slot, 0].errors // genomes[slot, 0].leaves
            leaf_cost = 1 + (slope >> _random_below(population, 6))
        node = _random_node(population, genomes[slot])
        operator = _random_below(population, 5)
        may_grow = operator != PRUNE
        if operator == CROSSOVER:
            # From the donor's root, the rows find the part of it that deals with them.
            is_whole = _random_below(population, 2) == 0
            template = 0 if is_whole else _random_node(population, genomes[donor])
        elif operator in (RESPLIT, SHIFT):
            donor, template = slot, node
        else:
            template = NO_TEMPLATE
        breed(sets, population, slot, node, operator, donor, template, leaf_cost, may_grow)
