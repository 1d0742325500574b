#include "core/formats/sheet/stat_cells.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "core/formats/sheet/csv.h"
#include "core/level/edits.h"
#include "core/level/error.h"
#include "core/level/validate.h"

namespace sandtable {
namespace {

bool holdsNumber(const Field& field) {
  return field.kind == FieldKind::Number || field.kind == FieldKind::Real;
}

/// The number, if the text is one with this decimal mark and perhaps the other mark, or a space,
/// between thousands.
std::optional<double> numberWith(DecimalMark mark, std::string_view text) {
  const char group = mark == DecimalMark::Point ? ',' : '.';
  std::string plain(trimmed(text));
  for (const std::string_view space : {" ", "\u00A0", "\u202F"}) {
    for (std::size_t at = plain.find(space); at != std::string::npos; at = plain.find(space))
      plain.replace(at, space.size(), 1, group);
  }
  if (const std::size_t first = plain.find(group); first != std::string::npos) {
    const std::size_t start = plain.find_first_not_of("+-");
    const std::size_t end = std::min(plain.find(static_cast<char>(mark)), plain.size());
    if (first == start || first - start > 3 || plain[start] == '0' || end < first ||
        (end - first) % 4 != 0 || plain.find(group, end) != std::string::npos)
      return std::nullopt;
    for (std::size_t at = first; at < end; ++at) {
      if ((plain[at] == group) != ((at - first) % 4 == 0)) return std::nullopt;
    }
    std::erase(plain, group);
  }
  std::ranges::replace(plain, ',', '.');
  return parseReal(plain);
}

/// Reads the numbers of one sheet.
class SheetNumbers {
 public:
  SheetNumbers(const std::vector<StatEntry>& entries, std::optional<DecimalMark> presumed)
      : presumed_(presumed) {
    for (const StatEntry& entry : entries) {
      if (!holdsNumber(*entry.column)) continue;
      const bool point = numberWith(DecimalMark::Point, entry.text).has_value();
      if (point != numberWith(DecimalMark::Comma, entry.text).has_value())
        seen_.insert(point ? DecimalMark::Point : DecimalMark::Comma);
    }
  }

  [[nodiscard]] std::optional<double> read(std::string_view text) const {
    const auto point = numberWith(DecimalMark::Point, text);
    const auto comma = numberWith(DecimalMark::Comma, text);
    if (!point || !comma || point == comma) return point ? point : comma;
    if (seen_.size() == 1) return seen_.contains(DecimalMark::Point) ? point : comma;
    if (seen_.empty() && presumed_ &&
        text.find(static_cast<char>(*presumed_)) != std::string_view::npos)
      return presumed_ == DecimalMark::Point ? point : comma;
    throw Error(fmt::format(
        "\"{}\" could be {} or {}; leave out the mark between thousands, or add a last 0", text,
        realText(*point), realText(*comma)));
  }

 private:
  std::optional<DecimalMark> presumed_;
  std::set<DecimalMark> seen_;
};

/// Monostate leaves the field as it is.
Value cellValue(const FieldTable& table, const Field& field, const std::string& cell,
                const SheetNumbers& numbers) {
  const std::string text = unshieldedText(cell);
  const bool needsValue =
      holdsNumber(field) || field.kind == FieldKind::Flag || field.kind == FieldKind::Choice;
  if (needsValue && trimmed(text).empty()) return {};
  if (const auto number = holdsNumber(field) ? numbers.read(text) : std::nullopt) return *number;
  for (const Choice& choice : field.choices) {
    if (foldedName(text) == foldedName(choice.label)) return std::string(choice.key);
  }
  const bool isWord = field.kind == FieldKind::Flag || field.kind == FieldKind::Choice;
  return parseValue(table, field, isWord ? foldedName(text) : text);
}

}  // namespace

std::string foldedName(std::string_view name) {
  std::string folded(trimmed(name));
  for (char& letter : folded) {
    if (letter == ' ' || letter == '-') letter = '_';
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return folded;
}

Record StatRow::in(const Level& level) const {
  return isType() ? level.resolvedType(key) : level.list(*list).find(key);
}

std::vector<StatRow> statRows(const Level& level) {
  std::vector<StatRow> rows;
  for (const ListField* list : {&kLevel.types, &kLevel.weapons}) {
    for (const Record& item : level.list(*list)) rows.push_back({list, item.key()});
  }
  return rows;
}

std::vector<const Field*> statColumns() {
  std::vector<const Field*> columns{&kType.label,      &kType.health,  &kType.armour,
                                    &kType.speed,      &kType.weapons, &kWeapon.damage,
                                    &kWeapon.interval, &kWeapon.range, &kWeapon.accuracy};
  for (const ListField* list : {&kLevel.types, &kLevel.weapons}) {
    for (const Field* field : list->schema->fields()) {
      const bool fits = field->kind != FieldKind::Record && field->kind != FieldKind::List;
      if (fits && !field->internal && std::ranges::count(columns, field->key, &Field::key) == 0)
        columns.push_back(field);
    }
  }
  return columns;
}

const Field* statField(const Record& record, const Field& column) {
  const Field* field = record ? record.schema().find(column.key) : nullptr;
  return field != nullptr && isRelevant(record, *field) ? field : nullptr;
}

std::string numberCell(double number, DecimalMark mark) {
  std::string text = realText(number);
  std::ranges::replace(text, '.', static_cast<char>(mark));
  return text;
}

std::string statCell(const Record& record, const Field& column, DecimalMark mark) {
  const Field* field = statField(record, column);
  if (field == nullptr) return {};
  const Value value = record.value(*field);
  const double* number = std::get_if<double>(&value);
  return number != nullptr ? numberCell(*number, mark) : shieldedText(valueText(value));
}

Level withStatEntries(const FieldTable& table, const Level& level,
                      const std::vector<StatEntry>& entries, std::optional<DecimalMark> presumed) {
  const SheetNumbers numbers(entries, presumed);
  std::map<Path, std::pair<const StatEntry*, Value>> changes;
  Level next = level;
  for (const StatEntry& entry : entries) {
    const ListField& list = *entry.row.list;
    const Record before = entry.row.in(level);
    const Field* field = list.schema->find(entry.column->key);
    if (!next.list(list).indexOf(entry.row.key))
      next = withInserted(next, Path(list), Record(*list.schema, entry.row.key));
    if (trimmed(entry.text).empty() && statField(before, *entry.column) == nullptr) continue;
    try {
      if (field == nullptr)
        throw Error(fmt::format("a {} has no {}", list.schema->kindKey, entry.column->key));
      Value value = cellValue(table, *field, entry.text, numbers);
      if (value == Value() || (before && value == before.value(*field))) continue;
      next = withValue(next, entry.row.path(),
                       next.list(list).find(entry.row.key).with(*field, value));
      changes[entry.row.path() / *field] = {&entry, std::move(value)};
    } catch (const Error& error) {
      throw Error(entry.place, error.what());
    }
  }
  // Only now is it known which values a row would inherit anyway.
  for (const auto& [path, change] : changes) {
    const Located found = locate(next, path);
    next = withValue(next, path.parent(),
                     found.owner.withLean(*found.field, change.second, found.base));
  }
  for (const Problem& problem : validate(next, &level)) {
    const auto change = changes.find(problem.path);
    if (problem.severity == Severity::Error && change != changes.end())
      throw Error(change->second.first->place, problem.cause);
  }
  return next;
}

}  // namespace sandtable
