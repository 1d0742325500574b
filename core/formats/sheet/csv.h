#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sandtable {

using SheetRow = std::vector<std::string>;
using SheetRows = std::vector<SheetRow>;

inline constexpr std::size_t kLargestSheetBytes = std::size_t{16} << 20U;

/// Empty rows are kept, so that an index is the spreadsheet's row number less one. Throws Error for
/// text that is too long or not UTF-8, and for a quotation mark that is never closed.
SheetRows readCsv(std::string_view text, char separator);
std::string writeCsv(const SheetRows& rows, char separator);

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
std::string shieldedText(std::string_view text);
/// The inverse of shieldedText.
std::string unshieldedText(std::string_view cell);

}  // namespace sandtable
