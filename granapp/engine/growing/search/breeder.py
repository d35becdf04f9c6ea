"""The genetic search's population: its buffers, its founders, and its best trees."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from granapp.engine.growing.progress import Point
from granapp.engine.growing.search.kernels import evolution
from granapp.engine.growing.search.kernels.evolution import CROSSOVER, GENE, NO_TEMPLATE, PRUNE
from granapp.engine.growing.search.kernels.row_sets import NO_QUESTION
from granapp.engine.growing.search.limits import depth_limit
from granapp.engine.growing.search.space import Space
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job

POPULATION = 16
MAX_NODES = 12_000  # of a larger greedy tree, only the top is bred from
_SIZE_STEP = 1.05  # the front has every size up to 20 leaves, and then one for each 5%


class Breeder:
    def __init__(self, space: Space, seeds: list[Tree], job: Job) -> None:
        self._space = space
        self._row_cost = space.error_cost * space.weights.per_row  # of one wrong row, on average
        n_nodes = min(2 * max(seed.n_nodes for seed in seeds) + 512, MAX_NODES)
        steps = np.log(np.arange(n_nodes + 1).clip(1)) // np.log(_SIZE_STEP)
        size_class = POPULATION + np.unique(steps, return_inverse=True)[1].astype(np.int32)
        levels = 1 + depth_limit(space.settings)
        self._population = evolution.Population(
            genomes=np.zeros((size_class[-1] + 3, n_nodes), GENE),
            n_living=POPULATION,
            size_class=size_class,
            error_cost=space.error_cost,
            leaf_cost=1 + round(space.settings.leaf_price * self._row_cost),
            random_state=np.array([space.settings.seed], np.uint64),
            offspring=np.zeros(n_nodes, GENE),
            path=np.zeros(levels, np.int64),
            steps=np.zeros(levels, evolution.STEP),
            merits=np.empty(len(space.candidates.all)),
        )
        self._add_founders(seeds, job)

    def _add_founders(self, seeds: list[Tree], job: Job) -> None:
        """Fill the population with the seeds, and the front with their prunings."""
        sets, population = self._space.sets, self._population
        genomes, spare = population.genomes, len(population.genomes) - 1
        genomes[:POPULATION, 0] = (NO_QUESTION, 0, 1, self._space.weights.errors(None), 1)
        evolution.breed(sets, population, 0, 0, PRUNE, spare, NO_TEMPLATE, 1, False)
        in_rows = [4**power for power in range(12) if 4**power < self._space.error_cost]
        prices = [int(self._row_cost * rows) for rows in in_rows]
        for slot, seed in enumerate(seeds):
            genes = self._genes(seed)
            genomes[spare, : len(genes)] = genes
            for price in (*prices, population.leaf_cost):
                job.check()
                evolution.breed(sets, population, slot, 0, CROSSOVER, spare, 0, price, False)
        for slot in range(len(seeds), POPULATION):
            genomes[slot] = genomes[slot % len(seeds)]
        sets.work[0] = 0

    def _genes(self, tree: Tree) -> np.ndarray:
        """A tree as a template, down to the questions that are not on the list."""
        candidates, room = self._space.candidates, len(self._population.offspring)
        if tree.n_nodes > room:
            tree = tree.pruned(tree.n_rows <= np.sort(tree.n_rows)[-room // 2])
        genes: list[list[int]] = []
        parents = []
        waiting = [(0, 0, -1)]
        while waiting:
            node, branch, parent = waiting.pop()
            place = NO_QUESTION
            if (
                not tree.is_leaf[node]
                and len(genes) + len(waiting) + len(tree.children(node)) < room
            ):
                question, branches = candidates.asked_at(tree, node)
                place = candidates.place.get(question, NO_QUESTION)
            if place != NO_QUESTION:
                children = zip(tree.children(node), branches, strict=True)
                waiting += [(child, branch, len(genes)) for child, branch in children]
            genes.append([place, branch, 1, 0, 0])
            parents.append(parent)
        for node in range(len(genes) - 1, 0, -1):
            genes[parents[node]][2] += genes[node][2]
        return np.array([tuple(gene) for gene in genes], GENE)

    @property
    def work(self) -> int:
        return int(self._space.sets.work[0])

    def evolve(self, until: int) -> None:
        evolution.evolve(self._space.sets, self._population, until)

    def select(self) -> None:
        """Let the fittest tree take the place of the least fit."""
        population = self._population
        roots = population.genomes[:POPULATION, 0]
        costs = roots["errors"] * float(population.error_cost)
        costs += roots["leaves"] * float(population.leaf_cost)
        population.genomes[costs.argmax()] = population.genomes[costs.argmin()]

    def records(self) -> dict[Point, Callable[[], Tree]]:
        """The living trees and the best of each size, each with a function that builds it."""
        return {
            self._space.weights.point(int(genome[0]["leaves"]), int(genome[0]["errors"])): partial(
                self._tree, genome[: genome[0]["size"]].copy()
            )
            for genome in self._population.genomes[:-2]
            if genome[0]["size"]
        }

    def _tree(self, genome: np.ndarray) -> Tree:
        candidates, sizes = genome["question"].tolist(), genome["size"].tolist()

        def children(node: int) -> Iterator[int]:
            child = node + 1
            while child < node + sizes[node]:
                yield child
                child += sizes[child]

        return self._space.tree(0, lambda node, _: self._space.listed(candidates[node]), children)
