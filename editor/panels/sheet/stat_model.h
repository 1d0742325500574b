#pragma once

#include <QAbstractTableModel>

#include "core/formats/sheet/stat_csv.h"
#include "editor/panels/open_level.h"

namespace sandtable::editor {

/// That of the user's spreadsheet.
DecimalMark localDecimalMark();
/// Damage per second, power and strength. They last as long as `values`.
std::vector<DerivedColumn> derivedColumns(const StartValues& values);
/// To three digits or so, for reading rather than for keeping.
QString roughNumber(double number);

/// A level's types and weapons as a table. Its rows stay where they are until it is sorted again.
class StatModel final : public QAbstractTableModel {
 public:
  StatModel(OpenLevel& open, QObject* parent);

  /// Catches up with the level. `only` is kLevel.types, kLevel.weapons or null for both.
  void present(const ListField* only, const QString& search);

  [[nodiscard]] const StatRow& row(int index) const { return rows_.at(index).row; }
  /// Null for a derived column.
  [[nodiscard]] const Field* column(int index) const { return columns_.at(index).field; }
  /// Null where the cell cannot be edited.
  [[nodiscard]] const Field* field(const QModelIndex& index) const;
  /// As a spreadsheet should get it.
  [[nodiscard]] std::string cell(const QModelIndex& index) const;

  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                    int role) const override;
  [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
  bool setData(const QModelIndex& index, const QVariant& value, int role) override;
  void sort(int index, Qt::SortOrder order) override;

 private:
  struct Row {
    StatRow row;
    Record record;
  };
  struct Column {
    const Field* field = nullptr;
    std::size_t derived = 0;

    friend bool operator==(const Column&, const Column&) = default;
  };

  [[nodiscard]] std::optional<double> number(const Row& row, const Column& column) const;
  [[nodiscard]] QString shownText(const Row& row, const Column& column) const;
  [[nodiscard]] std::vector<Column> columnsFor(const std::vector<Row>& rows) const;
  void order();

  OpenLevel& open_;
  std::vector<DerivedColumn> derived_;
  std::vector<Row> rows_;
  std::vector<Column> columns_;
  std::vector<StatRow> unsorted_;
  std::optional<Column> sortedBy_;
  Qt::SortOrder order_ = Qt::AscendingOrder;
};

}  // namespace sandtable::editor
