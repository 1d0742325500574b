#include "core/level/references.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/level/edits.h"
#include "core/level/error.h"
#include "core/level/readings.h"
#include "core/level/text_template.h"

namespace sandtable {
namespace {

/// Rewrites the uses of one item's key, and notes where they were.
class Renamer {
 public:
  Renamer(const Level& level, const Path& item, std::string to)
      : level_(level),
        item_(item),
        list_(*locate(level, item).field),
        from_(item.steps().back()),
        to_(std::move(to)) {}

  Record rewrite(const Record& record) {
    Record result = record;
    for (const auto& [field, value] : record.assignments()) {
      trail_.emplace_back(field->key);
      const std::size_t usesBefore = uses_.size();
      Value rewritten = rewrite(*field, value);
      if (uses_.size() != usesBefore) result = result.with(*field, std::move(rewritten));
      trail_.pop_back();
    }
    return result;
  }

  [[nodiscard]] const std::vector<Path>& uses() const { return uses_; }

 private:
  Value rewrite(const Field& field, const Value& value) {
    if (const Record* part = std::get_if<Record>(&value)) return rewrite(*part);
    if (const List* list = std::get_if<List>(&value)) {
      std::vector<Record> items;
      for (const Record& item : *list) {
        trail_.push_back(item.key().empty() ? std::to_string(items.size()) : item.key());
        items.push_back(rewrite(item));
        trail_.pop_back();
      }
      return List(std::move(items), field.keying);
    }
    Value rewritten = value;
    if (Keys* keys = std::get_if<Keys>(&rewritten)) {
      for (std::string& key : *keys) key = rewriteText(field, key);
    } else if (auto* text = std::get_if<std::string>(&rewritten)) {
      *text = rewriteText(field, *text);
    }
    if (rewritten != value) uses_.push_back(here());
    return rewritten;
  }

  [[nodiscard]] std::string rewriteText(const Field& field, const std::string& text) const {
    const auto formula = [this](std::string_view source) {
      return withNameRenamed(source, list_, from_, to_);
    };
    if (&field == &kTunedValue.path && Path(text).startsWith(item_))
      return (item_.parent() / to_).text() + text.substr(item_.text().size());
    if (&field == &kTunedValue.value) {
      const auto named = tryLocate(level_, here().parent() / kTunedValue.path);
      const auto tuned = tryLocate(level_, Path(valueText(named->value)));
      const bool plain = !tuned || tuned->field == nullptr || tuned->field->kind == FieldKind::Text;
      return plain ? text : rewriteText(*tuned->field, text);
    }
    switch (field.kind) {
      case FieldKind::Reference:
      case FieldKind::References:
        return text == from_ && &fieldOf(field.refersTo) == &list_ && inScope() ? to_ : text;
      case FieldKind::Number:
      case FieldKind::Condition: return formula(text);
      case FieldKind::Template: return withFormulasRewritten(text, formula);
      default: return text;
    }
  }

  /// Mode keys are local: only a type that has this very list of modes means them.
  [[nodiscard]] bool inScope() const {
    return &list_ != &kType.modes || modesAround(level_, here()).sameAs(modesAround(level_, item_));
  }

  [[nodiscard]] Path here() const { return Path(fmt::format("{}", fmt::join(trail_, "."))); }

  const Level& level_;
  const Path& item_;
  const Field& list_;
  std::string from_;
  std::string to_;
  Keys trail_;
  std::vector<Path> uses_;
};

}  // namespace

std::vector<Path> usesOf(const Level& level, const Path& item) {
  Renamer renamer(level, item, item.steps().back() + "_");
  renamer.rewrite(level.root());
  return renamer.uses();
}

Level withRenamed(const Level& level, const Path& item, const std::string& key) {
  if (key == item.steps().back()) return level;
  if (!isKey(key)) {
    throw Error(fmt::format(
        "\"{}\" is not a valid key: use a to z, 0 to 9 and _, and no digit first", key));
  }
  const Located found = locate(level, item);
  if (tryLocate(level, item.parent() / key) ||
      (found.field == &kLevel.vars && isReservedName(key))) {
    throw Error(fmt::format("\"{}\" is already taken", key));
  }
  // An inherited list becomes the type's own first, so that its parent is left alone.
  const Level owned =
      found.base && !found.overrides()
          ? withValue(
                level, item.parent().parent(),
                found.owner.with(*found.field,
                                 List(std::get<List>(found.base.value(*found.field)).items())))
          : level;
  const Level rewritten(Renamer(owned, item, key).rewrite(owned.root()));
  return withValue(rewritten, item, std::get<Record>(locate(rewritten, item).value).withKey(key));
}

List modesAround(const Level& level, const Path& path) {
  const Keys& steps = path.steps();
  if (steps.size() < 2) return {};
  if (steps[0] == kLevel.types.key) return level.resolvedType(steps[1]).get(kType.modes);
  const Record& thing = level.things().find(steps[1]);
  return thing.is(kUnit) ? level.resolvedUnit(thing).get(kType.modes) : List();
}

bool suits(const Level& level, const Field& field, const Record& target) {
  if (field.only.empty()) return true;
  if (!target.is(kType)) return listsWord(field.only, target.schema().kindKey);
  const bool inherits = target.has(kType.extends) && !target.has(kType.role);
  return listsWord(field.only,
                   (inherits ? level.resolvedType(target.key()) : target).text(kType.role));
}

std::vector<Record> candidatesFor(const Level& level, const Path& field) {
  const Field& reference = *locate(level, field).field;
  std::vector<Record> candidates =
      (reference.refersTo == Collection::Modes ? modesAround(level, field)
                                               : level.list(reference.refersTo))
          .items();
  std::erase_if(candidates, [&](const Record& target) { return !suits(level, reference, target); });
  return candidates;
}

}  // namespace sandtable
