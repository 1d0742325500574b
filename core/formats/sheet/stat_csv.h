#pragma once

#include "core/formats/sheet/csv.h"
#include "core/formats/sheet/stat_cells.h"

namespace sandtable {

/// A column that is worked out from the others. It is written, and passed over when read.
struct DerivedColumn {
  std::string name;
  std::function<std::optional<double>(const Record&)> value;
};

/// A row of headings, then every type and weapon.
SheetRows statSheet(const Level& level, DecimalMark mark,
                    const std::vector<DerivedColumn>& derived = {});
/// As a file that spreadsheets with this decimal mark open by a double click.
std::string statCsv(const Level& level, DecimalMark mark,
                    const std::vector<DerivedColumn>& derived = {});

struct StatImport {
  Level level;
  std::size_t rows = 0;
  Keys added;           ///< Keys that the level did not have.
  Keys unknownColumns;  ///< Left out.
};

/// Whether any row of the text could be the headings of a stat sheet.
bool hasStatHeadings(std::string_view text);
/// Sets the rows that the text names, by key, and adds those that are new. Commas, semicolons or
/// tabs may separate it. `tabbedMark` is the decimal mark presumed with tabs. Throws Error, naming
/// the row and the column.
StatImport withStatCsv(const FieldTable& table, const Level& level, std::string_view text,
                       std::optional<DecimalMark> tabbedMark = {});

}  // namespace sandtable
