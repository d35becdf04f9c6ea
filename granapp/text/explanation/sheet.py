"""A node's whole worked calculation, to paste into notes or a paper."""

from granapp.engine.explain.column import shown_column, study
from granapp.engine.explain.node import Explanation
from granapp.engine.messages import tr
from granapp.engine.model.dataset import MAX_CLASSES
from granapp.text.explanation import formulas, ranking, verdict
from granapp.text.explanation.notation import Notation, rounding_note
from granapp.text.explanation.second_level import second_level
from granapp.text.summary import summary_of
from granapp.text.wording import rule_text


def worked_sheet(n: Notation, explanation: Explanation, column: int | None = None) -> str:
    """Return the verdict, the ranking, and the formulas of `column` (default: the split's)."""
    tree, node = explanation.tree, explanation.node
    summary = summary_of(tree)
    contents = summary.brief(node, MAX_CLASSES)
    parts = [
        n.paragraph(f"{rule_text(tree, node)}: {summary.rows(node)} ({contents})"),
        n.paragraph(" ".join([verdict.headline(explanation) + ".", *verdict.reasons(explanation)])),
    ]
    if explanation.rivals:
        lines = [ranking.standing(explanation, rival) for rival in explanation.rivals]
        head = (tr("Column"), ranking.heading(explanation), tr("Working"))
        parts.append(
            n.table([head, *((each.name, each.figure, each.calculation) for each in lines)])
        )
    if (column := shown_column(explanation, column)) is not None:
        found = study(explanation, column)
        division, name = found.division, tree.schema.columns[column].name
        conditions = formulas.branch_conditions(tree.schema, division.split)
        parts.append(
            n.paragraph(
                tr("Branches: {list}").format(list="; ".join(each.text() for each in conditions))
            )
        )
        deciding = formulas.deciding_formulas(n, explanation, found)
        if table := second_level(explanation, found):
            parts += [n.formulas(deciding), n.table(table.rows, is_numeric=True)]
        working = [
            formulas.node_formula(n, division),
            *(
                formulas.branch_formula(n, division, i, each.answer(short=True))
                for i, each in enumerate(conditions)
            ),
            *formulas.gain_formulas(n, division, name),
            formulas.granularity_formula(n, division, name),
            *formulas.rule_formulas(n, explanation, found),
        ]
        parts.append(n.formulas(working))
        if note := rounding_note([*deciding, *working]):
            parts.append(n.paragraph(note))
    return "\n\n".join(parts) + "\n"
