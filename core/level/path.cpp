#include "core/level/path.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/level/error.h"
#include "core/level/field_table.h"

namespace sandtable {
namespace {

/// What the record found at `at` inherits.
Record baseOf(const Level& level, const Located& at) {
  if (at.field == &kUnit.overrides) return level.resolvedType(at.owner.text(kUnit.type));
  if (at.field == &kType.lookChanges && at.isItem) {
    const Record type = at.owner.over(at.base);
    const auto look = type.get(kType.look).assignments();
    return {kLookChange, {}, {look.begin(), look.end()}};
  }
  if (at.field != &kLevel.types) return {};
  const Record parent = level.resolvedType(std::get<Record>(at.value).text(kType.extends));
  return parent ? parent.with(kType.label, {}).with(kType.extends, {}) : parent;
}

Located stepInto(const Level& level, const Located& from, const std::string& step) {
  if (const List* list = std::get_if<List>(&from.value)) {
    return {from.field, true, (*list)[itemIndex(*list, *from.field, step)], from.owner, from.base};
  }
  const Record* held = std::get_if<Record>(&from.value);
  if (held == nullptr)
    throw Error(fmt::format("\"{}\" is a value and has no fields", from.field->key));
  if (!*held && from.field->schema == nullptr)
    throw Error(fmt::format("\"{}\" is not set", from.field->key));
  const Record owner = *held ? *held : Record(*from.field->schema);
  const Record base = baseOf(level, from);
  const Field& field = fieldNamed(owner.schema(), step);
  return {&field, false, (owner.has(field) ? owner : base).value(field), owner, base};
}

}  // namespace

Path::Path(std::string_view dotted) {
  for (std::size_t start = 0; !dotted.empty() && start <= dotted.size();) {
    const std::size_t end = std::min(dotted.find('.', start), dotted.size());
    steps_.emplace_back(dotted.substr(start, end - start));
    start = end + 1;
  }
}

Path Path::operator/(std::string_view key) const {
  Path longer = *this;
  longer.steps_.emplace_back(key);
  return longer;
}

Path Path::parent() const {
  Path shorter = *this;
  if (!steps_.empty()) shorter.steps_.pop_back();
  return shorter;
}

bool Path::startsWith(const Path& prefix) const {
  return std::ranges::mismatch(prefix.steps_, steps_).in1 == prefix.steps_.end();
}

std::string Path::text() const { return fmt::format("{}", fmt::join(steps_, ".")); }

std::size_t itemIndex(const List& list, const Field& field, std::string_view step) {
  if (field.keying != Keying::Position) {
    if (const auto index = list.indexOf(step)) return *index;
    throw Error(
        unknownName(field.schema != nullptr ? field.schema->kindKey : "id", step, list.keys()));
  }
  const double index = parseReal(step).value_or(-1);
  if (index < 0 || index != std::floor(index) || index >= static_cast<double>(list.size())) {
    throw Error(fmt::format("\"{}\" has no item \"{}\"; it has {}, numbered from 0", field.key,
                            step, list.size()));
  }
  return static_cast<std::size_t>(index);
}

std::vector<Located> trace(const Level& level, const Path& path) {
  std::vector<Located> trail;
  const Located root{nullptr, false, level.root(), {}, {}};
  try {
    for (const std::string& step : path.steps()) {
      trail.push_back(stepInto(level, trail.empty() ? root : trail.back(), step));
    }
  } catch (const Error& error) {
    throw Error(path.text(), error.what());
  }
  return trail;
}

Located locate(const Level& level, const Path& path) {
  if (path.steps().empty()) return {nullptr, false, level.root(), {}, {}};
  return trace(level, path).back();
}

std::optional<Located> tryLocate(const Level& level, const Path& path) {
  try {
    return locate(level, path);
  } catch (const Error&) {
    return std::nullopt;
  }
}

Record recordAt(const Level& level, const Path& path) {
  const auto at = tryLocate(level, path);
  const Record* record = at ? std::get_if<Record>(&at->value) : nullptr;
  if (!at || record == nullptr) return {};
  const bool blank = !*record && at->field->schema != nullptr;
  const Record own = blank ? Record(*at->field->schema) : *record;
  const Record base = baseOf(level, *at);
  return base ? own.over(base) : own;
}

}  // namespace sandtable
