#pragma once

#include "core/level/field_table.h"
#include "core/level/path.h"

// Types and weapons as the rows of one table, and their fields as a spreadsheet's cells.

namespace sandtable {

enum class DecimalMark : char { Point = '.', Comma = ',' };

/// A type or a weapon.
struct StatRow {
  const ListField* list = nullptr;
  std::string key;

  [[nodiscard]] bool isType() const { return list == &kLevel.types; }
  [[nodiscard]] Path path() const { return Path(*list) / key; }
  /// With what it inherits; null when the level has no such row.
  [[nodiscard]] Record in(const Level& level) const;
  friend bool operator==(const StatRow&, const StatRow&) = default;
};

/// Types, then weapons.
std::vector<StatRow> statRows(const Level& level);
/// Every field of a type or a weapon that fits a cell, the name and those of a fight first.
std::vector<const Field*> statColumns();
/// The record's own field for a column; null where it has none, or that has no effect.
const Field* statField(const Record& record, const Field& column);

std::string numberCell(double number, DecimalMark mark);
std::string statCell(const Record& record, const Field& column, DecimalMark mark);

/// What a spreadsheet has in one cell.
struct StatEntry {
  StatRow row;
  const Field* column = nullptr;
  std::string text;
  std::string place;  ///< Starts a message about it.
};

/// Sets the entries that differ from the level, so what is inherited stays so. An empty number
/// changes nothing. The other numbers decide what 1,234 means, or else `presumed`. Throws Error at
/// the first entry that is ambiguous or not valid.
Level withStatEntries(const FieldTable& table, const Level& level,
                      const std::vector<StatEntry>& entries, std::optional<DecimalMark> presumed);

/// In lower case with _ for spaces, as headings and choices are compared.
std::string foldedName(std::string_view name);

}  // namespace sandtable
