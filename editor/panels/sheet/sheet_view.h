#pragma once

#include <QTableView>

#include "core/formats/sheet/csv.h"

namespace sandtable::editor {

void putOnClipboard(const SheetRows& rows);

/// A table that keeps a spreadsheet's keys from the canvas's commands while it has the focus.
class SheetView final : public QTableView {
 public:
  SheetView();

  /// The selected block, from its top left to its bottom right; the current cell without one.
  [[nodiscard]] QRect block() const;

  std::function<std::string(const QModelIndex&)> cell;  ///< What is copied.
  std::function<void()> paste = [] {};
  std::function<void()> clear = [] {};

  void copy() const;

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
};

}  // namespace sandtable::editor
