"""What a column is for."""

from enum import StrEnum

from granapp.engine.messages import QT_TR_NOOP


class Role(StrEnum):
    FEATURE = "feature"
    TARGET = "target"
    IGNORED = "ignored"
    GROUP = "group"  # rows that share its value stay on one side of every test
    WEIGHT = "weight"


class Aside(StrEnum):
    """Why trees do not use a column."""

    ROW_NUMBER = "row number"
    IDENTIFIER = "identifier"
    FREE_TEXT = "free text"
    EMPTY = "empty"
    MARGIN = "margin"
    DECLARED = "declared"
    BY_USER = "by user"
    REPEATED_IDENTIFIER = "repeated identifier"
    GROUP = "group"  # by the user
    FOLD = "fold"
    NEW = "new"  # it came with a file that replaced the data
    HOLD_OUT = "hold-out"  # its values in the test rows are none that a tree could learn about
    TIED = "tied"  # a formula makes it from the target, or the target from it
    COUNT = "count"  # of the rows of an aggregated table
    DECLARED_WEIGHT = "declared weight"
    WEIGHT = "weight"  # by the user


REASONS = {
    Aside.ROW_NUMBER: QT_TR_NOOP("row number"),
    Aside.IDENTIFIER: QT_TR_NOOP("identifier"),
    Aside.FREE_TEXT: QT_TR_NOOP("free text"),
    Aside.EMPTY: QT_TR_NOOP("empty"),
    Aside.MARGIN: QT_TR_NOOP("unnamed and mostly empty"),
    Aside.DECLARED: QT_TR_NOOP("the file says so"),
    Aside.BY_USER: QT_TR_NOOP("your choice"),
    Aside.REPEATED_IDENTIFIER: QT_TR_NOOP("identifier"),
    Aside.GROUP: QT_TR_NOOP("your choice"),
    Aside.HOLD_OUT: QT_TR_NOOP("marks the test rows"),
    Aside.TIED: QT_TR_NOOP("a formula ties it to the target"),
    Aside.NEW: QT_TR_NOOP("new in this file"),
    Aside.FOLD: QT_TR_NOOP("number of a fold"),
}


def role_of(aside: Aside | None) -> Role:
    """The role of a column that is not the target."""
    if aside in (Aside.GROUP, Aside.REPEATED_IDENTIFIER):
        return Role.GROUP
    if aside in (Aside.COUNT, Aside.DECLARED_WEIGHT, Aside.WEIGHT):
        return Role.WEIGHT
    return Role.IGNORED if aside else Role.FEATURE
