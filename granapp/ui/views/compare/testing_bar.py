"""How the trees are tested: folds, a hold-out or another file; the seed; and the measure."""

from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton, QSpinBox

from granapp.engine.evaluation.metrics import METRICS, metric_keys
from granapp.engine.evaluation.trials import MAX_FOLDS, MAX_REPEATS, Method
from granapp.engine.messages import tr
from granapp.engine.model.settings import OPTIONS
from granapp.ui.views.compare.model import CompareModel
from granapp.ui.views.compare.panel import ResultPanel
from granapp.ui.widgets import theme
from granapp.ui.widgets.boxes import MetricBox
from granapp.ui.widgets.open_dialog import ask_table

_METHODS = list(Method)
_NARROWEST = 72  # so that the bar fits a small screen


class TestingBar(ResultPanel):
    def __init__(self, model: CompareModel) -> None:
        super().__init__(model)
        self.method = QComboBox()
        self.method.setAccessibleName(tr("How to test"))
        self.method.addItems([tr("Cross-validation"), tr("Hold-out"), tr("Test file…")])
        self.method.setToolTip(
            tr("Every tree is tested on the same rows, and never grown on them.")
        )
        self.folds = _number_box(tr("Number of folds"), 2, MAX_FOLDS, suffix=" " + tr("folds"))
        self.repeats = _number_box(
            tr("How often to repeat it. Automatic is up to 10 times, and fewer on a large table."),
            0,
            MAX_REPEATS,
            prefix="× ",
        )
        self.repeats.setSpecialValueText(tr("auto repeats"))
        self.measure = MetricBox()
        self.measure.setToolTip(self.measure.accessibleName())
        self.share = _number_box(tr("Share of the rows held out"), 1, 99, suffix="%")
        self.seed = _number_box(
            tr("Seed of the shuffle"), 0, int(OPTIONS["seed"].high), prefix=tr("seed") + " "
        )
        self.seed.setMaximumWidth(100)
        self.file = QPushButton()
        self.file.setAccessibleName(tr("Test file"))
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(theme.label(tr("Test by"), "muted"))
        for widget in (self.method, self.folds, self.repeats, self.share, self.seed, self.file):
            layout.addWidget(widget)
            widget.setMinimumWidth(_NARROWEST)
        self.measure.setMinimumWidth(_NARROWEST)
        layout.addWidget(theme.label(tr("Rank by"), "muted"))
        layout.addWidget(self.measure)
        self.measure.activated.connect(self._set_metric)
        self.refresh()
        self.method.activated.connect(self._set_method)
        self.file.clicked.connect(self._choose_file)
        for box in (self.folds, self.repeats, self.share, self.seed):
            box.valueChanged.connect(self._set_numbers)

    def refresh(self) -> None:
        testing, dataset = self.model.testing, self.model.state.dataset
        has_test_rows = bool(dataset and dataset.test)
        title = tr("Test rows") if has_test_rows else tr("Hold-out")
        self.method.setItemText(_METHODS.index(Method.HOLD_OUT), title)
        is_drawn = testing.method is Method.HOLD_OUT and not has_test_rows
        self.method.setCurrentIndex(_METHODS.index(testing.method))
        for box, value, is_used in (
            (self.folds, testing.n_folds, testing.method is Method.FOLDS),
            (self.repeats, testing.repeats or 0, testing.method is Method.FOLDS),
            (self.share, round(testing.share * 100), is_drawn),
            (self.seed, testing.seed, is_drawn or testing.method is Method.FOLDS),
        ):
            box.setVisible(is_used)
            if box.value() != value:
                box.blockSignals(True)
                box.setValue(value)
                box.blockSignals(False)
        keys = metric_keys(
            METRICS[self.model.metric].is_numeric, self.model.state.settings.has_costs
        )
        self.measure.show_metrics(keys, self.model.metric)
        self.file.setVisible(testing.path is not None)
        self.file.setText(theme.menu_text(testing.path.name[:24]) if testing.path else "")

    def _set_metric(self, index: int) -> None:
        self.model.set_testing(replace(self.model.testing, metric=self.measure.itemData(index)))

    def _set_method(self, index: int) -> None:
        if _METHODS[index] is Method.TEST_FILE:
            self._choose_file()
        else:
            self.model.set_testing(replace(self.model.testing, method=_METHODS[index], path=None))

    def _choose_file(self) -> None:
        table = self.model.state.table
        folder = table.path.parent if table and table.path else None
        if path := ask_table(self, tr("Choose a test file"), folder):
            self.model.set_test_file(path)
        self.refresh()

    def _set_numbers(self) -> None:
        n_folds, share, seed = self.folds.value(), self.share.value() / 100, self.seed.value()
        testing = replace(self.model.testing, n_folds=n_folds, share=share, seed=seed)
        self.model.set_testing(replace(testing, repeats=self.repeats.value() or None))


def _number_box(name: str, low: int, high: int, prefix: str = "", suffix: str = "") -> QSpinBox:
    box = QSpinBox(minimum=low, maximum=high, prefix=prefix, suffix=suffix)
    box.setAccessibleName(name)
    box.setToolTip(name)
    box.setKeyboardTracking(False)
    return box
