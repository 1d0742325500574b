#include "core/formats/sheet/stat_csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/level/error.h"
#include "core/level/validate.h"

namespace sandtable {
namespace {

constexpr std::string_view kKeyHeading = "key";
constexpr std::string_view kKindHeading = "kind";
constexpr std::string_view kDerivedSuffix = " (derived)";

struct HeadedSheet {
  SheetRows rows;
  std::size_t headings = 0;  ///< The index of their row.
  char separator = ',';
};

bool isHeadingRow(const SheetRow& row) {
  return row.size() > 1 && std::ranges::count(row, kKeyHeading, foldedName) > 0;
}

/// The separator is the one under which a row of headings appears.
std::optional<HeadedSheet> headedSheet(std::string_view text) {
  std::optional<Error> failure;
  for (const char separator : {'\t', ';', ','}) {
    try {
      SheetRows rows = readCsv(text, separator);
      const auto index =
          static_cast<std::size_t>(std::ranges::find_if(rows, isHeadingRow) - rows.begin());
      if (index < rows.size()) return HeadedSheet{std::move(rows), index, separator};
    } catch (const Error& error) {
      failure = error;
    }
  }
  if (failure) throw Error(*failure);
  return std::nullopt;
}

/// By its key or its label, with or without a unit in brackets.
const Field* columnHeaded(const std::vector<const Field*>& columns, std::string_view heading) {
  const std::string name = foldedName(heading.substr(0, heading.find('(')));
  auto found = std::ranges::find(columns, name, &Field::key);
  if (found == columns.end())
    found = std::ranges::find(columns, name, [](const Field* f) { return foldedName(f->label); });
  return found != columns.end() ? *found : nullptr;
}

class StatReader {
 public:
  StatReader(const Level& level, const SheetRow& headings) : level_(level), headings_(headings) {
    const std::vector<const Field*> known = statColumns();
    for (std::size_t index = 0; index < headings.size(); ++index) {
      const std::string& heading = headings[index];
      const std::string name = foldedName(heading);
      const Field* column = nullptr;
      bool repeated = false;
      if (name == kKeyHeading || name == kKindHeading) {
        repeated = std::exchange(name == kKeyHeading ? key_ : kind_, index).has_value();
      } else if (!name.empty() && !name.ends_with(foldedName(kDerivedSuffix))) {
        column = columnHeaded(known, heading);
        if (column == nullptr) result.unknownColumns.push_back(heading);
        repeated = column != nullptr && std::ranges::count(columns_, column) > 0;
      }
      if (repeated) throw Error(fmt::format("two columns are headed \"{}\"", heading));
      columns_.push_back(column);
    }
  }

  void read(const SheetRow& cells, std::size_t number) {
    const auto blank = [](const std::string& cell) { return trimmed(cell).empty(); };
    if (std::ranges::all_of(cells, blank) || cells == headings_) return;
    const std::string place = fmt::format("row {}", number);
    for (std::size_t index = headings_.size(); index < cells.size(); ++index) {
      if (!blank(cells[index]))
        throw Error(place, "it has more cells than there are headings; quote cells with commas");
    }
    const StatRow row = rowNamedBy(cells, place);
    if (const auto [first, fresh] = seen_.emplace(row.path(), number); !fresh)
      throw Error(place, fmt::format("\"{}\" is also in row {}", row.key, first->second));
    if (++result.rows > 2 * kMostListItems)
      throw Error(place, fmt::format("a sheet may have at most {} rows", 2 * kMostListItems));
    if (!level_.list(*row.list).indexOf(row.key)) result.added.push_back(row.key);
    for (std::size_t index = 0; index < std::min(cells.size(), columns_.size()); ++index) {
      if (columns_[index] == nullptr) continue;
      entries.push_back({row, columns_[index], cells[index],
                         fmt::format("{}, column \"{}\"", place, headings_[index])});
    }
  }

  StatImport result;
  std::vector<StatEntry> entries;

 private:
  [[nodiscard]] StatRow rowNamedBy(const SheetRow& cells, const std::string& place) const {
    const auto cell = [&](std::optional<std::size_t> index) {
      return index && *index < cells.size() ? foldedName(cells[*index]) : std::string();
    };
    const std::string key = cell(key_);
    const std::string kind = cell(kind_);
    if (key.empty()) throw Error(place, "its key is empty");
    if (!isKey(key))
      throw Error(place, fmt::format("\"{}\" is not a key: use a to z, 0 to 9 and _", key));
    if (kind == kType.kindKey) return {&kLevel.types, key};
    if (kind == kWeapon.kindKey) return {&kLevel.weapons, key};
    const bool isType = level_.types().indexOf(key).has_value();
    if (kind.empty() && isType != level_.list(kLevel.weapons).indexOf(key).has_value())
      return {isType ? &kLevel.types : &kLevel.weapons, key};
    throw Error(place, fmt::format("a column headed \"kind\" must say whether \"{}\" is a type or "
                                   "a weapon",
                                   key));
  }

  const Level& level_;
  const SheetRow& headings_;
  std::vector<const Field*> columns_;  ///< Null where a column sets no field.
  std::optional<std::size_t> key_;
  std::optional<std::size_t> kind_;
  std::map<Path, std::size_t> seen_;
};

}  // namespace

SheetRows statSheet(const Level& level, DecimalMark mark,
                    const std::vector<DerivedColumn>& derived) {
  const std::vector<const Field*> columns = statColumns();
  SheetRows rows{{std::string(kKindHeading), std::string(kKeyHeading)}};
  for (const Field* column : columns) rows[0].emplace_back(column->key);
  for (const DerivedColumn& column : derived)
    rows[0].push_back(column.name + std::string(kDerivedSuffix));
  for (const StatRow& row : statRows(level)) {
    const Record record = row.in(level);
    SheetRow cells{std::string(record.schema().kindKey), shieldedText(row.key)};
    for (const Field* column : columns) cells.push_back(statCell(record, *column, mark));
    for (const DerivedColumn& column : derived) {
      const std::optional<double> value = column.value(record);
      cells.push_back(value ? numberCell(*value, mark) : std::string());
    }
    rows.push_back(std::move(cells));
  }
  return rows;
}

std::string statCsv(const Level& level, DecimalMark mark,
                    const std::vector<DerivedColumn>& derived) {
  // Excel takes a file for UTF-8 only when it starts with the byte-order mark.
  return "\xEF\xBB\xBF" +
         writeCsv(statSheet(level, mark, derived), mark == DecimalMark::Comma ? ';' : ',');
}

bool hasStatHeadings(std::string_view text) { return headedSheet(text).has_value(); }

StatImport withStatCsv(const FieldTable& table, const Level& level, std::string_view text,
                       std::optional<DecimalMark> tabbedMark) {
  const std::optional<HeadedSheet> sheet = headedSheet(text);
  if (!sheet) {
    throw Error(
        "no row has the heading \"key\" beside others, with commas, semicolons or tabs between");
  }
  StatReader reader(level, sheet->rows[sheet->headings]);
  for (std::size_t index = sheet->headings + 1; index < sheet->rows.size(); ++index)
    reader.read(sheet->rows[index], index + 1);
  std::optional<DecimalMark> presumed = tabbedMark;
  if (sheet->separator == ',') presumed = DecimalMark::Point;
  if (sheet->separator == ';') presumed = DecimalMark::Comma;
  reader.result.level = withStatEntries(table, level, reader.entries, presumed);
  return std::move(reader.result);
}

}  // namespace sandtable
