#pragma once

#include <QAbstractTableModel>

#include "core/formats/sheet/csv.h"
#include "editor/document/document.h"

namespace sandtable::editor {

/// The time that each armed type, a row, needs to kill each unit type, a column.
class KillMatrix final : public QAbstractTableModel {
 public:
  KillMatrix(const Document& document, QObject* parent)
      : QAbstractTableModel(parent), document_(document) {}

  /// Catches up with the level, for attackers whose names hold `search`.
  void present(const QString& search);
  [[nodiscard]] std::string cell(const QModelIndex& index) const;
  /// All of it, with names along its edges.
  [[nodiscard]] SheetRows sheet() const;

  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                    int role) const override;

 private:
  [[nodiscard]] std::optional<double> seconds(const Record& attacker, const Record& victim) const;

  const Document& document_;
  std::vector<Record> attackers_;
  std::vector<Record> victims_;
};

}  // namespace sandtable::editor
