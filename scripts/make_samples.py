"""Writes the samples that follow from rules: `python scripts/make_samples.py`."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "resources" / "samples"

_LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
_SQUARES = (
    *("top-left", "top", "top-right"),
    *("left", "centre", "right"),
    *("bottom-left", "bottom", "bottom-right"),
)
_ROBOT = {
    "head": ("round", "square", "octagon"),
    "body": ("round", "square", "octagon"),
    "smiling": ("yes", "no"),
    "holding": ("sword", "balloon", "flag"),
    "jacket": ("red", "yellow", "green", "blue"),
    "tie": ("yes", "no"),
}
Robot = dict[str, str]
_MONKS: dict[str, tuple[str, Callable[[Robot], bool]]] = {
    "monks-1": (
        "head and body have the same shape, or the jacket is red",
        lambda robot: robot["head"] == robot["body"] or robot["jacket"] == "red",
    ),
    "monks-2": (
        "exactly two columns have their first value",
        lambda robot: sum(robot[name] == values[0] for name, values in _ROBOT.items()) == 2,
    ),
    "monks-3": (
        "green jacket and a sword, or neither a blue jacket nor an octagonal body (no noise)",
        lambda robot: (
            (robot["jacket"] == "green" and robot["holding"] == "sword")
            or (robot["jacket"] != "blue" and robot["body"] != "octagon")
        ),
    ),
}


def _has_won(board: str, player: str) -> bool:
    return any(all(board[square] == player for square in line) for line in _LINES)


def _end_positions() -> list[str]:
    ends: set[str] = set()
    boards = {"b" * 9}
    for player in "xoxoxoxox":
        boards = {
            board[:square] + player + board[square + 1 :]
            for board in boards
            for square in range(9)
            if board[square] == "b"
        }
        ends |= {board for board in boards if _has_won(board, player) or "b" not in board}
        boards -= ends
    return sorted(ends, reverse=True)


def _arff(
    name: str, comment: str, columns: dict[str, Sequence[str]], rows: Iterable[Sequence[str]]
) -> str:
    header = [f"@attribute {column} {{{','.join(values)}}}" for column, values in columns.items()]
    lines = [f"% {comment}", f"@relation {name}", *header, "@data", *map(",".join, rows)]
    return "\n".join(lines) + "\n"


def generated() -> dict[str, str]:
    """Each file's name and text."""
    answers = ("no", "yes")
    files = {
        "tic-tac-toe.arff": _arff(
            "tic-tac-toe",
            "Every end position, with x moving first (b is blank). After David W. Aha, 1991.",
            {**dict.fromkeys(_SQUARES, "box"), "x-wins": answers},
            ((*board, answers[_has_won(board, "x")]) for board in _end_positions()),
        )
    }
    robots = [dict(zip(_ROBOT, values, strict=True)) for values in product(*_ROBOT.values())]
    for name, (rule, holds) in _MONKS.items():
        files[f"{name}.arff"] = _arff(
            name,
            f"All 432 robots of the MONK's problems (Thrun and others, 1991). Yes: {rule}.",
            {**_ROBOT, "class": answers},
            ((*robot.values(), answers[holds(robot)]) for robot in robots),
        )
    return files


if __name__ == "__main__":
    for file_name, text in generated().items():
        (FOLDER / file_name).write_text(text, encoding="utf-8", newline="")
