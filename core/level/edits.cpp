#include "core/level/edits.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/level/error.h"

namespace sandtable {
namespace {

auto at(std::vector<Record>& items, std::size_t index) {
  return items.begin() + static_cast<std::ptrdiff_t>(std::min(index, items.size()));
}

/// A null `item` removes the one at `step`.
List withItem(const List& list, const Field& field, const std::string& step, const Record& item) {
  if (field.keying == Keying::Id) {
    if (!item) return list.merged({}, {step});
    return list.merged({item}, item.key() == step ? Keys() : Keys{step});
  }
  std::vector<Record> items = list.items();
  const auto place = at(items, itemIndex(list, field, step));
  if (item) {
    *place = item;
  } else {
    items.erase(place);
  }
  return List(std::move(items));
}

Keys splitKeys(std::string_view text) {
  Keys keys;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(", "), text.size());
    if (end > 0) keys.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return keys;
}

bool parseFlag(std::string_view text) {
  if (listsWord("true True TRUE yes on 1", text)) return true;
  if (listsWord("false False FALSE no off 0", text)) return false;
  throw Error(fmt::format("expected true or false, not \"{}\"", text));
}

}  // namespace

Level withValue(const Level& level, const Path& path, Value value) {
  const std::vector<Located> trail = trace(level, path);
  if (!trail.empty() && trail.back().value == value && !trail.back().overrides()) return level;
  for (std::size_t depth = trail.size(); depth-- > 0;) {
    const Located& step = trail[depth];
    if (step.isItem) {
      const Record* item = std::get_if<Record>(&value);
      value = withItem(std::get<List>(trail[depth - 1].value), *step.field, path.steps()[depth],
                       item != nullptr ? *item : Record());
    } else {
      value = step.owner.withLean(*step.field, std::move(value), step.base);
    }
  }
  return Level(std::get<Record>(value));
}

Level withInserted(const Level& level, const Path& list, Record item,
                   std::optional<std::size_t> index) {
  const Located found = locate(level, list);
  const List& before = std::get<List>(found.value);
  if (found.field->keying != Keying::Position && before.indexOf(item.key())) {
    throw Error(list.text(), fmt::format("\"{}\" is already taken", item.key()));
  }
  if (found.field->keying == Keying::Id)
    return withValue(level, list, before.merged({std::move(item)}));
  std::vector<Record> items = before.items();
  items.insert(at(items, index.value_or(items.size())), std::move(item));
  return withValue(level, list, List(std::move(items)));
}

Level withRemoved(const Level& level, const Path& item) { return withValue(level, item, {}); }

Level withMoved(const Level& level, const Path& item, std::size_t index) {
  return withInserted(withRemoved(level, item), item.parent(),
                      std::get<Record>(locate(level, item).value), index);
}

Level withThings(const Level& level, std::vector<Record> put, const Keys& erase) {
  if (put.empty() && erase.empty()) return level;
  return Level(level.root().withLean(kLevel.things, level.things().merged(std::move(put), erase)));
}

Value parseValue(const FieldTable& table, const Field& field, std::string_view text) {
  if (field.kind == FieldKind::Text || field.kind == FieldKind::Template) return std::string(text);
  text = trimmed(text);
  switch (field.kind) {
    case FieldKind::Flag: return parseFlag(text);
    case FieldKind::Real:
    case FieldKind::Number:
      if (const auto constant = parseReal(text)) return *constant;
      if (field.kind == FieldKind::Number && !text.empty()) return std::string(text);
      throw Error(fmt::format("expected a number, not \"{}\"", text));
    case FieldKind::References: return splitKeys(text);
    case FieldKind::Record:
      if (field.family == Family::None) break;
      return text.empty() ? Record() : Record(table.kind(field.family, text));
    case FieldKind::Points:
    case FieldKind::Tiles:
    case FieldKind::List: break;
    default: return std::string(text);
  }
  throw Error(fmt::format("\"{}\" holds several values; name one of them", field.key));
}

std::string valueText(const Value& value) {
  if (const bool* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const double* real = std::get_if<double>(&value)) return realText(*real);
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const Keys* keys = std::get_if<Keys>(&value))
    return fmt::format("{}", fmt::join(*keys, ", "));
  const Record* record = std::get_if<Record>(&value);
  return record != nullptr && *record ? std::string(record->schema().kindKey) : std::string();
}

Path settingPath(std::string_view dotted) {
  const Path path(trimmed(dotted));
  return path.parent() == Path(kLevel.vars) ? path / kVariable.start : path;
}

Level withSetting(const FieldTable& table, const Level& level, std::string_view setting) {
  const std::size_t equals = setting.find('=');
  const Path path = settingPath(setting.substr(0, equals));
  if (equals == std::string_view::npos || path.steps().empty())
    throw Error(setting, "expected PATH=VALUE");
  const Located found = locate(level, path);
  try {
    return withValue(level, path, parseValue(table, *found.field, setting.substr(equals + 1)));
  } catch (const Error& error) {
    throw Error(path.text(), error.what());
  }
}

}  // namespace sandtable
