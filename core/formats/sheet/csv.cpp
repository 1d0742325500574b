#include "core/formats/sheet/csv.h"

#include <csv.h>
#include <fmt/format.h>

#include <memory>
#include <utility>

#include "core/formats/json_tree.h"
#include "core/level/error.h"

namespace sandtable {
namespace {

struct CsvCollector {
  SheetRows rows;
  SheetRow row;
  int lastEnd = 0;

  static void addCell(void* bytes, std::size_t size, void* self) {
    static_cast<CsvCollector*>(self)->row.push_back(
        size == 0 ? std::string() : std::string(static_cast<const char*>(bytes), size));
  }
  static void endRow(int end, void* self) {
    auto& to = *static_cast<CsvCollector*>(self);
    const bool secondHalf = std::exchange(to.lastEnd, end) == '\r' && end == '\n' && to.row.empty();
    if (!secondHalf) to.rows.push_back(std::exchange(to.row, {}));
  }
};

void requireUtf8(std::string_view text) {
  // Quoting puts the replacement character in place of bytes that are not UTF-8.
  std::string quoted;
  appendQuoted(quoted, text);
  if (quoted.find("\xEF\xBF\xBD") != std::string::npos || text.find('\0') != std::string_view::npos)
    throw Error("this is not UTF-8 text; save it as \"CSV UTF-8\"");
}

/// Looks past apostrophes too, so that text which only seems shielded comes back whole.
bool looksLikeFormula(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' \t\r\n");
  return first != std::string_view::npos &&
         std::string_view("=+-@").find(text[first]) != std::string_view::npos;
}

std::string csvCell(const std::string& cell, char separator) {
  const bool plain = cell.find_first_of({separator, '"', '\t', '\r', '\n'}) == std::string::npos &&
                     !cell.starts_with(' ') && !cell.ends_with(' ');
  if (plain) return cell;
  std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
  csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
  return quoted;
}

}  // namespace

SheetRows readCsv(std::string_view text, char separator) {
  if (text.size() > kLargestSheetBytes)
    throw Error(fmt::format("a sheet may have at most {} MB", kLargestSheetBytes >> 20U));
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  requireUtf8(text);
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> release(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  CsvCollector found;
  if (csv_parse(&parser, text.data(), text.size(), CsvCollector::addCell, CsvCollector::endRow,
                &found) != text.size())
    throw Error(csv_strerror(csv_error(&parser)));
  // Strict only now: spreadsheets put 5" on the clipboard without quoting it.
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  if (csv_fini(&parser, CsvCollector::addCell, CsvCollector::endRow, &found) != 0)
    throw Error(fmt::format("row {}", found.rows.size() + 1), "a quotation mark is never closed");
  return std::move(found.rows);
}

std::string writeCsv(const SheetRows& rows, char separator) {
  std::string text;
  for (const SheetRow& row : rows) {
    for (const std::string& cell : row) {
      if (&cell != &row.front()) text += separator;
      text += csvCell(cell, separator);
    }
    text += "\r\n";
  }
  return text;
}

std::string shieldedText(std::string_view text) {
  return (looksLikeFormula(text) ? "'" : "") + std::string(text);
}

std::string unshieldedText(std::string_view cell) {
  return std::string(cell.substr(cell.starts_with('\'') && looksLikeFormula(cell) ? 1 : 0));
}

}  // namespace sandtable
