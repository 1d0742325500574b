#include "editor/panels/sheet/sheet_view.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>

#include "editor/document/convert.h"

namespace sandtable::editor {

void putOnClipboard(const SheetRows& rows) {
  QGuiApplication::clipboard()->setText(qt(writeCsv(rows, '\t')));
}

SheetView::SheetView() {
  setSelectionMode(ContiguousSelection);
  setHorizontalScrollMode(ScrollPerPixel);
  setWordWrap(false);
  setFrameShape(NoFrame);
  verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
  verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
  horizontalHeader()->setHighlightSections(false);
  horizontalHeader()->setResizeContentsPrecision(50);
}

QRect SheetView::block() const {
  QRect all;
  for (const QItemSelectionRange& range : selectionModel()->selection())
    all |= QRect(range.left(), range.top(), range.width(), range.height());
  if (!all.isEmpty() || !currentIndex().isValid()) return all;
  return {currentIndex().column(), currentIndex().row(), 1, 1};
}

void SheetView::copy() const {
  const QRect cells = block();
  SheetRows rows(cells.height());
  for (int y = 0; y < cells.height(); ++y) {
    for (int x = cells.left(); x <= cells.right(); ++x)
      rows[y].push_back(cell(model()->index(cells.top() + y, x)));
  }
  if (!rows.empty()) putOnClipboard(rows);
}

bool SheetView::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride) {
    const auto& key = *static_cast<QKeyEvent*>(event);
    const bool typing = (key.modifiers() & (Qt::ControlModifier | Qt::AltModifier)) == 0 &&
                        (!key.text().isEmpty() || key.key() == Qt::Key_Delete);
    if (typing || key.matches(QKeySequence::Copy) || key.matches(QKeySequence::Cut) ||
        key.matches(QKeySequence::Paste) || key.matches(QKeySequence::SelectAll)) {
      event->accept();
      return true;
    }
  }
  return QTableView::event(event);
}

void SheetView::keyPressEvent(QKeyEvent* event) {
  if (event->matches(QKeySequence::Copy) || event->matches(QKeySequence::Cut)) {
    copy();
  } else if (event->matches(QKeySequence::Paste)) {
    paste();
  } else if (event->key() == Qt::Key_Delete || event->key() == Qt::Key_Backspace) {
    clear();
  } else {
    QTableView::keyPressEvent(event);
  }
}

}  // namespace sandtable::editor
