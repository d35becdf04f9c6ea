"""The trees that are compared, of which one is the document's own. It imports nothing heavy."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from granapp.engine.evaluation.configuration import PAPERS_STRATEGIES, Configuration
from granapp.engine.growing.catalogue import STRATEGIES, settings_for
from granapp.engine.growing.edits.actions import Edits
from granapp.engine.model.settings import Settings
from granapp.project.document import Document

if TYPE_CHECKING:
    from granapp.engine.model.dataset import Dataset

LIMITS = ("max_depth", "min_leaf", "min_gain", "merge_leaves", "class_weight")
PRUNING = ("prune", "confidence", "ccp_alpha")


@dataclass(frozen=True)
class Lineup:
    """A configuration without a name is named after what sets it apart from the others."""

    configurations: tuple[Configuration, ...]
    selected: int

    @classmethod
    def of(cls, document: Document) -> "Lineup":
        """The document's settings, edits and kept tree are those of the selected configuration.

        Its costs and priors belong to the problem, so all of them have those.
        """
        own = Configuration("", document.settings, document.edits or None, document.kept_tree)
        place = document.selected
        every = [
            replace(each, settings=each.settings.with_costs_of(own.settings))
            for each in document.configurations or _papers_like(own)
        ]
        if place is None:
            learners = [each.learner for each in every]
            if own.learner not in learners:
                return cls((own, *every), 0)
            place = learners.index(own.learner)
        every[place] = replace(own, name=every[place].name)
        return cls(tuple(every), place)

    @property
    def current(self) -> Configuration:
        return self.configurations[self.selected]

    def put_into(self, document: Document) -> Document:
        return replace(
            document,
            configurations=self.configurations,
            selected=self.selected,
            settings=self.current.settings,
            edits=self.current.edits or Edits(),
            kept_tree=self.current.kept_tree,
        )

    def changed(self, index: int, configuration: Configuration) -> "Lineup":
        every = self.configurations
        return replace(self, configurations=(*every[:index], configuration, *every[index + 1 :]))

    def extended(self, added: Iterable[Configuration]) -> "Lineup":
        return replace(self, configurations=(*self.configurations, *added))

    def without(self, index: int) -> "Lineup":
        every = self.configurations[:index] + self.configurations[index + 1 :]
        return Lineup(every, min(self.selected - (index < self.selected), len(every) - 1))

    def with_option(self, name: str, value: Any) -> "Lineup":
        """Set an option of every tree whose strategy has it."""

        def limited(each: Configuration) -> Configuration:
            is_idle = name not in STRATEGIES[each.settings.strategy].options
            if is_idle or getattr(each.settings, name) == value:
                return each
            return replace(each, settings=replace(each.settings, **{name: value}), kept_tree=None)

        return replace(self, configurations=tuple(map(limited, self.configurations)))

    def values_of(self, name: str) -> set[Any]:
        """The values that an option has among the trees whose strategy has it."""
        every = (each.settings for each in self.configurations)
        return {getattr(each, name) for each in every if name in STRATEGIES[each.strategy].options}


def alike(strategy: str, model: Settings) -> Settings:
    """A strategy under the limits and pruning of `model`.

    One that is defined by its own pruning, or searches for the fewest errors, keeps its own.
    """
    entry = STRATEGIES[strategy]
    names = LIMITS if "prune" in entry.presets or entry.module else LIMITS + PRUNING
    return settings_for(strategy, **{name: getattr(model, name) for name in names})


def _papers_like(own: Configuration) -> list[Configuration]:
    return [Configuration("", alike(name, own.settings)) for name in PAPERS_STRATEGIES]


def carried_to(document: Document, dataset: "Dataset | None") -> Document:
    """Without what belongs to the old dataset: kept trees, and cut-offs of lost classes."""
    from granapp.engine.model.cutoff import fits_classes

    def carried(each: Configuration) -> Configuration:
        fits = dataset is None or fits_classes(each.settings, dataset)
        return replace(
            each, settings=each.settings if fits else each.settings.uncut, kept_tree=None
        )

    every = tuple(map(carried, document.configurations))
    return replace(document, configurations=every, kept_tree=None)


def reverted(document: Document, earlier: Document) -> Document:
    """`earlier`, with the other compared trees of `document` if the same one is selected."""
    if Lineup.of(document).selected != Lineup.of(earlier).selected:
        return earlier
    return replace(earlier, configurations=document.configurations, selected=document.selected)
