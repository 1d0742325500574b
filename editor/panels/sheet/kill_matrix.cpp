#include "editor/panels/sheet/kill_matrix.h"

#include "core/analysis/combat.h"
#include "editor/canvas/painting.h"
#include "editor/document/convert.h"
#include "editor/panels/sheet/stat_model.h"
#include "editor/theme/theme.h"

namespace sandtable::editor {

void KillMatrix::present(const QString& search) {
  std::vector<Record> attackers;
  std::vector<Record> victims;
  for (const Record& own : document_.level().types()) {
    const Record type = document_.level().resolvedType(own.key());
    if (type.get(kType.role) != Role::Unit) continue;
    victims.push_back(type);
    if (!type.get(kType.weapons).empty() && qt(type.name()).contains(search, Qt::CaseInsensitive))
      attackers.push_back(type);
  }
  const auto sameNames = [](const auto& a, const auto& b) {
    return std::ranges::equal(a, b, {}, &Record::name, &Record::name);
  };
  const bool reshaped = !sameNames(attackers, attackers_) || !sameNames(victims, victims_);
  if (reshaped) beginResetModel();
  attackers_ = std::move(attackers);
  victims_ = std::move(victims);
  if (reshaped) endResetModel();
  if (rowCount() > 0) emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

std::optional<double> KillMatrix::seconds(const Record& attacker, const Record& victim) const {
  return analysis::secondsToKill(document_.startValues(), attacker, victim);
}

std::string KillMatrix::cell(const QModelIndex& index) const {
  const auto time = seconds(attackers_.at(index.row()), victims_.at(index.column()));
  return time ? numberCell(std::round(*time * 100) / 100, localDecimalMark()) : "never";
}

SheetRows KillMatrix::sheet() const {
  SheetRows rows{{tr("Seconds to kill").toStdString()}};
  for (const Record& victim : victims_) rows[0].push_back(shieldedText(victim.name()));
  for (int row = 0; row < rowCount(); ++row) {
    rows.push_back({shieldedText(attackers_[row].name())});
    for (int column = 0; column < columnCount(); ++column)
      rows.back().push_back(cell(index(row, column)));
  }
  return rows;
}

int KillMatrix::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(attackers_.size());
}

int KillMatrix::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(victims_.size());
}

QVariant KillMatrix::data(const QModelIndex& index, int role) const {
  if (role == Qt::TextAlignmentRole) return static_cast<int>(Qt::AlignCenter);
  if (role != Qt::DisplayRole && role != Qt::BackgroundRole && role != Qt::ToolTipRole) return {};
  const Record& attacker = attackers_.at(index.row());
  const Record& victim = victims_.at(index.column());
  const auto words = [](std::optional<double> time) {
    return time ? tr("%1 s").arg(roughNumber(*time)) : tr("never");
  };
  const auto time = seconds(attacker, victim);
  if (role == Qt::DisplayRole) return words(time);
  const auto back = seconds(victim, attacker);
  if (role == Qt::ToolTipRole) {
    return plainTip(tr("%1 kills %2: %3. The other way round: %4.")
                        .arg(qt(attacker.name()), qt(victim.name()), words(time), words(back)));
  }
  if (time == back) return {};
  const bool wins = time.value_or(HUGE_VAL) < back.value_or(HUGE_VAL);
  return withAlpha(wins ? themeColours().good : themeColours().error, 48);
}

QVariant KillMatrix::headerData(int section, Qt::Orientation orientation, int role) const {
  const std::vector<Record>& types = orientation == Qt::Vertical ? attackers_ : victims_;
  const bool named = role == Qt::DisplayRole && section >= 0 && section < std::ssize(types);
  return named ? qt(types[section].name()) : QVariant();
}

}  // namespace sandtable::editor
