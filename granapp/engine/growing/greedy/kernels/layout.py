"""How the growing loop holds the table, a node and its working space.

A nominal column of a few values is a set of *granules*: one bitset for each value. Granules are
stored word-major in a *block*, so that word w of every granule lies together. A node is a list of
*pieces* (mask, word, class): the non-empty words of `node AND class`. Each count that a split needs
is then popcount(mask AND granule word), eight granules at a time. A column's last granule is not
stored: it is what the others leave.

Any other column is a list of *entries* (rank, class, row), sorted once. A node owns the same range
of every such list, and splitting it partitions that range stably, so it stays sorted.

A *sparse* list is mostly one run: the column's lowest number, or missing. That run is not
partitioned but filled with copies of one entry, so only its rank can be trusted. Its classes are
found by subtraction, and its rows in list 0, which is always kept whole.

A *tally* describes a set of rows in integers: the rows of each class that the node has, then the
weight of each if rows have weights, then the sum of weight · (target − the node's mean) if the
target is numeric. A numeric target has one class. Weights and sums are in fixed point, scaled for
each node to fill 60 bits, so they add and subtract exactly and in any order, as counts do.
"""

import numpy as np

from granapp.engine.arrays import Floats, Ints, Longs
from granapp.engine.runtime.jit import inline
from granapp.engine.runtime.machine import pointer, shift
from granapp.engine.runtime.struct import Struct

# The forms of a column.
GRANULES = 0
NUMBERS = 1
MANY_VALUES = 2  # nominal, but sorted like a number: its granules would be mostly empty

# The run that a sparse list leaves out.
NO_RUN = 0
LOWEST_RUN = 1
MISSING_RUN = 2

ROW_BITS = 26
CLASS_BITS = 11
ROW_MASK = (1 << ROW_BITS) - 1
CLASS_MASK = (1 << CLASS_BITS) - 1
RANK_SHIFT = ROW_BITS + CLASS_BITS
BUNDLE_CODES = 256
BUNDLES_A_WORD = 8
MISSING_RANK = ROW_MASK  # above every other

# Each node leaves a record in one pool of int32, with these fields.
COLUMN = 0
STOP = 1
N_CHILDREN = 2
CHILDREN = 3  # where the first child's record is; its siblings' follow
ROW_BELOW = 4  # the rows on either side of a threshold
ROW_ABOVE = 5  # -1 if only missing rows are above it
CODES = 6  # where the codes are that lead to this node
N_CODES = 7
COUNTS = 8  # where its `OpenNode.counts` are; its `OpenNode.sums` follow them
N_PRESENT = 9
RECORD_SIZE = 10

# The sums of a node with a numeric target.
WEIGHT = 0
MEAN = 1
SQUARES = 2  # the weighted squared error around the mean
N_MOMENTS = 3


class Index(Struct):
    """A whole table. It never changes, and serves every tree grown from it."""

    n_rows: int
    n_columns: int
    n_classes: int
    labels: Ints
    cells: Longs  # each column's address: int8 codes for GRANULES, else float64
    form: Longs
    n_values: Longs  # not counting "missing"
    n_ranked: Longs  # the values that have a place in the column's order; 0 if it has none
    rounding: Longs  # these two are for `plain_threshold`
    step: Longs
    place: Longs  # a column's first granule, or the number of its list of entries
    n_granules: Longs
    width: int  # all granules, rounded up to whole lanes
    stride: int  # `width`, plus room for the word's 64 row numbers if any column is sorted
    block: Longs
    # If rows are summed, `bundles` stand in for the block, whose stride is then 0, and list 0 has
    # the rows in the order of their classes. The *members* are the columns of few values.
    has_row_list: int
    n_bundle_words: int
    bundles: Longs  # words × rows, a byte for each bundle
    first_member: Longs  # of each word
    n_members: int
    member_column: Longs
    member_step: Longs  # what one of its values counts in the bundle's code
    bundle_of: Longs
    granule_of: Ints  # members × codes
    n_sorted: int
    entries: Longs  # n_sorted × n_rows
    sparse_run: Longs  # for each list
    target_list: int  # the list that is sorted by a numeric target, for Kendall's τ; or -1
    row_bits: int  # the bits that this table's row numbers take
    tag_mask: int  # those, and the bits of its classes


class Measure(Struct):
    """What turns counts into impurity."""

    is_gini: int
    n_tabled: int  # counts below this are looked up; 0 for Gini or any weights
    n_log_n: Floats


class Growth(Struct):
    """One tree in the making, shared by all threads that work on it."""

    index: Index
    measure: Measure
    class_weights: Floats
    is_numeric: int
    targets: Floats  # for each row, if the target is numeric
    has_weights: int
    row_weights: Floats
    weights_are_counts: int  # so that min_leaf counts them, and not rows
    is_summed: int  # numeric or with weights: tallies hold more than counts
    ranking: int
    penalty: float
    eta: float
    base: float
    is_binary: int
    max_depth: int
    min_leaf: int
    min_gain: float
    is_survey: int  # measure every column in full, where growing would cut corners
    n_carried: int  # the lists that follow the sorted ones; see `carried`
    entries: Longs  # like the index's, but partitioned as the tree grows
    trial_entries: Longs  # the same, for lookahead's trial splits
    records: Ints
    records_size: int
    records_used: Longs  # one atomic counter
    cancelled: Longs  # one flag
    idle_threads: Longs  # one flag


class OpenNode(Struct):
    counts: Ints  # pairs: class, rows; for the classes that are present, ascending
    n_present: int
    sums: Floats  # if summed: the weight of each of those classes, or a numeric target's moments
    record: int
    depth: int
    n_rows: int
    start: int  # of its range in each list of entries
    entries: Longs
    pieces: Longs  # pairs: mask, word << CLASS_BITS | class; each class's are together
    n_pieces: int
    block: Longs  # what the pieces' words refer to
    free_pieces: Longs  # where its children's pieces may go
    free_block: Longs  # where a denser block may go


node_at = OpenNode.stacked()


class Scratch(Struct):
    """One thread's view of one node. Classes that the node lacks are left out: the rest are
    numbered by *slot*. A *cost* is an impurity times the (weighted) rows that it is measured on."""

    growth: Growth
    n_slots: int
    class_of: Longs
    slot_of: Longs
    tally_size: int
    first_weight: int  # where a tally's weights begin; without any, its counts serve
    first_size: int  # where the part begins that min_leaf applies to
    row_size: int  # what one row counts there
    min_size: int  # min_leaf in those units
    total: Longs  # the node's tally
    weight_scale: float  # from a weight to fixed point
    sum_scale: float
    sum_unit: float  # the inverse of that
    mean: float
    variance: float  # 1 for classes
    weights: Floats  # by slot: from fixed point to a weight, with the class's own weight
    node_weight: float
    node_cost: float
    tie: float  # TIE, as a gain
    tolerance: float  # TIE, as a cost
    granule_counts: Longs  # tally × width

    # For each column.
    cost: Floats  # infinite if it is not usable
    chance_gain: Floats  # the cost that `penalty` adds
    correction: Floats  # τ, or the split information
    score: Floats  # what the columns are ranked by; NaN if it is out of the running
    any_varies: int  # whether some column would be usable but for min_leaf

    # The split that was found last.
    n_values: int
    value_counts: Longs  # tally × value_stride
    value_stride: int
    value_code: Longs
    value_start: Longs  # where a MANY_VALUES value's entries begin
    branch_of: Longs  # for each value; -1 if it is not present
    cut: int  # the entries below a threshold
    sparse_run: int
    n_known: int  # the entries that are not missing
    missing_branch: int  # -1 if no row is missing
    n_branches: int
    table: Longs  # branch × tally
    missing: Longs  # a tally

    # The children that it was divided into.
    children: Longs  # Nodes
    divided_list: int  # the list that is in the order of the branches already, or -1
    child_counts: Ints
    child_pieces: Longs
    new_place: Ints  # of each of the node's places in list 0, if it carries lists
    side: Ints  # each row's branch; of two branches, one bit for each row

    # Working space that holds nothing between calls.
    run_counts: Longs
    bundle_sums: Longs
    second_bits: Longs  # of a list's entries: whether each has the second of two classes
    seconds_before: Longs  # each of those words
    edge_at: Longs
    edge_counts: Longs
    edge_costs: Floats
    edge_spreads: Longs
    left: Longs
    keys: Floats
    order: Longs
    spare: Longs
    spare_entries: Longs


@inline
def entries_of(index: Index, node: OpenNode, column: int) -> int:
    """Where a node's range of a sorted column begins in `node.entries`."""
    return index.place[column] * index.n_rows + node.start


@inline
def class_in(entry: int) -> int:
    return (entry >> ROW_BITS) & CLASS_MASK


@inline
def n_sums(growth: Growth, n_present: int) -> int:
    return N_MOMENTS if growth.is_numeric else n_present * growth.has_weights


@inline
def is_pure(growth: Growth, node: OpenNode) -> bool:
    if growth.is_numeric:
        return node.n_rows == 1 or node.sums[SQUARES] == 0
    return node.n_present == 1


@inline
def weight_of(node: OpenNode) -> float:
    """The weight of a node that has sums."""
    weight = 0.0
    for slot in range(node.n_present):
        weight += node.sums[slot]
    return weight


@inline
def summary_size(growth: Growth, node: OpenNode) -> int:
    """The int32 places that a node's counts and sums take."""
    return 2 * (node.n_present + n_sums(growth, node.n_present))


@inline
def row_numbers(index: Index, node: OpenNode, word: int) -> Ints:
    """The row behind each bit of a word of the node's block."""
    return pointer(shift(node.block, word * index.stride + index.width), np.int32)


@inline
def carried(index: Index, node: OpenNode, number: int) -> Longs:
    """A node's range of a list that is kept in the order of the row list, so it is read in order.

    The words of bundles come first, then the targets if they are numeric, then any weights.
    """
    return shift(node.entries, (index.n_sorted + number) * index.n_rows + node.start)


@inline
def carried_numbers(growth: Growth, node: OpenNode) -> tuple[Floats, Floats]:
    """The carried targets and weights."""
    targets = carried(growth.index, node, growth.index.n_bundle_words)
    weights = shift(targets, growth.is_numeric * growth.index.n_rows)
    return pointer(targets, np.float64), pointer(weights, np.float64)


@inline
def set_side(side: Ints, row: int, branch: int, is_two_way: bool) -> None:
    # Every sorted list reads these at random, and as bits they stay in the fastest cache.
    if is_two_way:
        words = pointer(side, np.int64)
        words[row >> 6] = words[row >> 6] & ~(1 << (row & 63)) | branch << (row & 63)
    else:
        side[row] = branch


@inline
def side_of(side: Ints, row: int, is_two_way: bool) -> int:
    return pointer(side, np.int64)[row >> 6] >> (row & 63) & 1 if is_two_way else side[row]
