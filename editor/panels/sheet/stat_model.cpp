#include "editor/panels/sheet/stat_model.h"

#include <algorithm>

#include "core/analysis/combat.h"
#include "core/level/edits.h"
#include "core/level/error.h"
#include "editor/document/convert.h"
#include "editor/panels/form/items.h"
#include "editor/panels/form/number_text.h"
#include "editor/theme/theme.h"

namespace sandtable::editor {
namespace {

/// In the order of derivedColumns.
constexpr std::array<std::string_view, 3> kDerivedHelp{
    "Damage × volley ÷ interval, if every shot hits and before armour.",
    "The damage per second of all its weapons: what one unit adds to its team's power.",
    "Power × health. Of two units that trade fire, the stronger is left."};

bool isNumeric(const Field& field) {
  return field.kind == FieldKind::Number || field.kind == FieldKind::Real;
}

}  // namespace

DecimalMark localDecimalMark() {
  return QLocale().decimalPoint() == "," ? DecimalMark::Comma : DecimalMark::Point;
}

std::vector<DerivedColumn> derivedColumns(const StartValues& values) {
  using Figure = std::optional<double>;
  const auto power = [&values](const Record& record) {
    const bool fights = record.is(kType) && record.get(kType.role) == Role::Unit;
    return fights ? Figure(analysis::powerOf(values, record)) : Figure();
  };
  return {{"Damage/s",
           [&values](const Record& record) {
             return record.is(kWeapon) ? Figure(analysis::damagePerSecond(values, record))
                                       : Figure();
           }},
          {"Power", power},
          {"Strength", [&values, power](const Record& record) {
             const Figure each = power(record);
             return each ? Figure(*each * values.mean(record, kType.health)) : each;
           }}};
}

QString roughNumber(double number) {
  return std::abs(number) >= 100 ? QString::number(number, 'f', 0)
                                 : QString::number(number, 'g', 3);
}

StatModel::StatModel(OpenLevel& open, QObject* parent)
    : QAbstractTableModel(parent),
      open_(open),
      derived_(derivedColumns(open.document.startValues())) {}

void StatModel::present(const ListField* only, const QString& search) {
  const Level& level = open_.document.level();
  std::vector<StatRow> wanted;
  std::vector<Row> rows;
  for (const StatRow& row : statRows(level)) {
    const Record record = row.in(level);
    const bool found = qt(record.name() + ' ' + row.key).contains(search, Qt::CaseInsensitive);
    if (!found || (only != nullptr && only != row.list)) continue;
    wanted.push_back(row);
    rows.push_back({row, record});
  }
  std::vector<Column> columns = columnsFor(rows);
  if (wanted != unsorted_ || columns != columns_) {
    beginResetModel();
    unsorted_ = std::move(wanted);
    rows_ = std::move(rows);
    columns_ = std::move(columns);
    order();
    endResetModel();
    return;
  }
  for (int line = 0; line < rowCount(); ++line) {
    rows_[line].record = rows_[line].row.in(level);
  }
  // One range of several cells, which leaves an open editor's text alone.
  if (!rows_.empty()) emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

std::vector<StatModel::Column> StatModel::columnsFor(const std::vector<Row>& rows) const {
  std::vector<Column> columns;
  for (const Field* each : statColumns()) {
    columns.push_back({each});
    if (each == &kType.weapons) columns.insert(columns.end(), {{nullptr, 1}, {nullptr, 2}});
    if (each == &kWeapon.interval) columns.push_back({nullptr, 0});
  }
  std::erase_if(columns, [&](const Column& each) {
    return std::ranges::none_of(rows, [&](const Row& line) {
      return each.field != nullptr ? statField(line.record, *each.field) != nullptr
                                   : number(line, each).has_value();
    });
  });
  return columns;
}

std::optional<double> StatModel::number(const Row& row, const Column& column) const {
  if (column.field == nullptr) return derived_[column.derived].value(row.record);
  const Field* own = statField(row.record, *column.field);
  if (own == nullptr || !isNumeric(*own)) return std::nullopt;
  if (own->kind == FieldKind::Real) return std::get<double>(row.record.value(*own));
  return open_.document.startValues().mean(row.record, static_cast<const NumberField&>(*own));
}

QString StatModel::shownText(const Row& row, const Column& column) const {
  if (column.field == nullptr) {
    const std::optional<double> figure = number(row, column);
    return figure ? roughNumber(*figure) : QString();
  }
  const Field* own = statField(row.record, *column.field);
  if (own == nullptr) return {};
  if (own->key == kType.label.key) return qt(row.record.name());
  const Value value = row.record.value(*own);
  const std::string text = valueText(value);
  if (!own->blank.empty() && (text.empty() || value == Value(0.0))) return qt(own->blank);
  const auto choice = std::ranges::find(own->choices, text, &Choice::key);
  return qt(choice != own->choices.end() ? choice->label : text);
}

void StatModel::order() {
  if (!sortedBy_) return;
  std::ranges::stable_sort(rows_, [&](const Row& a, const Row& b) {
    const QString first = shownText(a, *sortedBy_);
    const QString second = shownText(b, *sortedBy_);
    if (first.isEmpty() || second.isEmpty()) return !first.isEmpty() && second.isEmpty();
    const double x = number(a, *sortedBy_).value_or(first.compare(second, Qt::CaseInsensitive));
    const double y = number(b, *sortedBy_).value_or(0);
    return order_ == Qt::AscendingOrder ? x < y : y < x;
  });
}

void StatModel::sort(int index, Qt::SortOrder order) {
  if (index < 0 || index >= columnCount()) return;
  beginResetModel();
  sortedBy_ = columns_[index];
  order_ = order;
  this->order();
  endResetModel();
}

const Field* StatModel::field(const QModelIndex& index) const {
  const Field* heading = index.isValid() ? column(index.column()) : nullptr;
  return heading != nullptr ? statField(rows_.at(index.row()).record, *heading) : nullptr;
}

std::string StatModel::cell(const QModelIndex& index) const {
  const Row& line = rows_.at(index.row());
  const Column& heading = columns_.at(index.column());
  if (heading.field != nullptr) return statCell(line.record, *heading.field, localDecimalMark());
  const std::optional<double> figure = number(line, heading);
  return figure ? numberCell(*figure, localDecimalMark()) : std::string();
}

int StatModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int StatModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

QVariant StatModel::data(const QModelIndex& index, int role) const {
  const Row& line = rows_.at(index.row());
  const Column& heading = columns_.at(index.column());
  const Field* own = field(index);
  const bool derived = heading.field == nullptr;
  const bool flag = own != nullptr && own->kind == FieldKind::Flag;
  const auto setHere = [&] {
    return open_.document.level().list(*line.row.list).find(line.row.key).has(*own);
  };
  switch (role) {
    case Qt::DisplayRole: return flag ? QString() : shownText(line, heading);
    case Qt::EditRole: return own != nullptr ? qt(valueText(line.record.value(*own))) : QString();
    case Qt::CheckStateRole:
      if (!flag) break;
      return std::get<bool>(line.record.value(*own)) ? Qt::Checked : Qt::Unchecked;
    case Qt::TextAlignmentRole:
      return static_cast<int>(
          Qt::AlignVCenter |
          (derived || isNumeric(*heading.field) ? Qt::AlignRight : Qt::AlignLeft));
    case Qt::ForegroundRole:
      if (derived) return themeColours().accent;
      return own != nullptr && setHere() ? themeColours().text : themeColours().faint;
    case Qt::BackgroundRole: return own != nullptr ? themeColours().field : themeColours().panel;
    case Qt::ToolTipRole:
      if (own == nullptr) break;
      if (!setHere())
        return plainTip(line.record.has(*own) ? tr("Inherited.") : tr("The default."));
      if (isNumeric(*own) && !std::holds_alternative<double>(line.record.value(*own)))
        return plainTip(tr("About %1 at the start.").arg(roughNumber(*number(line, heading))));
      break;
    default: break;
  }
  return {};
}

QVariant StatModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (section < 0 || section >= (orientation == Qt::Vertical ? rowCount() : columnCount()))
    return {};
  if (orientation == Qt::Vertical) {
    const Record& record = rows_[section].record;
    if (role == Qt::DecorationRole) return themedIcon(iconOf(record), &ThemeColours::faint);
    return role == Qt::DisplayRole ? qt(record.key()) : QVariant();
  }
  const auto& [own, derived] = columns_[section];
  const QString title = qt(own != nullptr ? own->label : derived_[derived].name);
  if (role == Qt::DisplayRole) return title;
  if (role != Qt::ToolTipRole) return {};
  if (own == nullptr) return plainTip(qt(kDerivedHelp.at(derived)), title);
  return plainTip(qt(own->help), own->unit.empty() ? title : title + " (" + qt(own->unit) + ")");
}

Qt::ItemFlags StatModel::flags(const QModelIndex& index) const {
  const Qt::ItemFlags always = Qt::ItemIsEnabled | Qt::ItemIsSelectable;
  const Field* own = field(index);
  if (own == nullptr) return always;
  return always | (own->kind == FieldKind::Flag ? Qt::ItemIsUserCheckable : Qt::ItemIsEditable);
}

bool StatModel::setData(const QModelIndex& index, const QVariant& value, int role) {
  const Field* own = field(index);
  Document& document = open_.document;
  if (own == nullptr || !row(index.row()).in(document.level())) return false;
  const StatRow target = row(index.row());
  std::string text = value.toString().toStdString();
  if (role == Qt::CheckStateRole) text = valueText(value.toInt() == Qt::Checked);
  try {
    const Value typed = isNumeric(*own) ? typedNumber(*own, text) : Value(text);
    document.edit(tr("Change %1").arg(qt(own->label)),
                  std::holds_alternative<std::string>(typed)
                      ? withStatEntries(document.table(), document.level(),
                                        {{target, own, shieldedText(valueText(typed)), {}}}, {})
                      : withValue(document.level(), target.path() / *own, typed));
  } catch (const Error& error) {
    emit open_.said(tr("%1 was not changed: %2").arg(qt(own->label), qt(error.what())));
    return false;
  }
  return true;
}

}  // namespace sandtable::editor
