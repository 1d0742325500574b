#include "editor/panels/form/items.h"

#include <QStringList>
#include <algorithm>

#include "core/level/edits.h"
#include "core/level/readings.h"
#include "core/level/references.h"
#include "editor/canvas/scene/zones.h"
#include "editor/document/convert.h"

namespace sandtable::editor {
namespace {

std::string usableKey(const List& list, const Schema& kind, const std::string& label) {
  const std::string key = freshKey(list, label);
  return &kind == &kVariable && isReservedName(key) ? freshKey(list, "my " + label) : key;
}

QString nameOfReferred(const Level& level, const Field& field, const std::string& key) {
  if (field.refersTo == Collection::Modes) return qt(key);
  const Record& target = level.list(field.refersTo).find(key);
  return target ? titleOf(level, target) : qt(key);
}

QString wordsFor(const Level& level, const Field& field, const Value& value) {
  constexpr qsizetype kMostNamed = 6;
  QStringList parts;
  switch (field.kind) {
    case FieldKind::Flag: return (std::get<bool>(value) ? "" : "not ") + qt(field.label).toLower();
    case FieldKind::Real:
    case FieldKind::Number:
      return (qt(field.label).toLower() + " " + qt(valueText(value)) + " " + qt(field.unit))
          .trimmed();
    case FieldKind::Choice: {
      const auto found = std::ranges::find(field.choices, valueText(value), &Choice::key);
      return found != field.choices.end() ? qt(found->label) : QString();
    }
    case FieldKind::Reference: return nameOfReferred(level, field, valueText(value));
    case FieldKind::Condition: return "if " + qt(valueText(value));
    case FieldKind::Text:
    case FieldKind::Template: return qt(valueText(value));
    case FieldKind::Record:
      return field.family != Family::None ? titleOf(level, std::get<Record>(value)) : QString();
    case FieldKind::List:
      for (const Record& item : std::get<List>(value)) {
        if (field.family == Family::None || parts.size() == kMostNamed) break;
        const QString summary = summaryOf(level, item);
        parts.append(titleOf(level, item) + (summary.isEmpty() ? "" : " (" + summary + ")"));
      }
      return parts.join(", ");
    default: return {};
  }
}

}  // namespace

Record freshlyNamed(const List& list, const Record& record, const std::string& label) {
  std::string name = label;
  for (int copy = 2; std::ranges::count(list, name, &Record::name) > 0; ++copy)
    name = label + " " + std::to_string(copy);
  return record.withKey(usableKey(list, record.schema(), name)).with(kType.label, name);
}

Record newRecord(const Level& level, const Path& place, const Schema& kind) {
  Record record(kind);
  for (const Field* field : kind.fields()) {
    if (!field->required || field->kind != FieldKind::Reference || !isRelevant(record, *field))
      continue;
    const List targets = field->refersTo == Collection::Modes ? modesAround(level, place)
                                                              : level.list(field->refersTo);
    const auto fits = std::ranges::find_if(
        targets, [&](const Record& target) { return suits(level, *field, target); });
    if (fits != targets.end()) record = record.with(*field, fits->key());
  }
  // A file's text may sit flush in its corner, but nobody wants that of a new one.
  constexpr double kHudMargin = 12;
  if (&kind == &kHud) record = record.with(kHud.x, kHudMargin).with(kHud.y, kHudMargin);
  const Located found = locate(level, place);
  if (found.isItem || found.field->keying != Keying::Key) return record;
  return freshlyNamed(std::get<List>(found.value), record, std::string(kind.kindLabel));
}

Level withLabel(const Level& level, const Path& item, const std::string& label) {
  const Record record = std::get<Record>(locate(level, item).value);
  Level labelled = withValue(level, item / kType.label, label);
  if (label.empty() || record.key() != freshKey({}, record.text(kType.label)) ||
      record.key() == freshKey({}, label))
    return labelled;
  const List siblings = std::get<List>(locate(level, item.parent()).value);
  return withRenamed(labelled, item, usableKey(siblings, record.schema(), label));
}

Level withDeleted(const Level& level, const Path& item) {
  const Located gone = locate(level, item);
  if (gone.field->keying == Keying::Position) return withRemoved(level, item);
  const std::string& key = item.steps().back();
  Level next = level;
  if (gone.field == &kLevel.types) {
    Keys units;
    for (const Record& thing : level.things()) {
      if (thing.is(kUnit) && thing.text(kUnit.type) == key) units.push_back(thing.key());
    }
    next = withThings(next, {}, units);
  }
  std::vector<Path> uses = usesOf(next, item);
  // Last first, so that removing a transition leaves the other paths true.
  std::ranges::reverse(uses);
  for (const Path& use : uses) {
    const Located user = locate(next, use);
    if (user.field == &kType.extends) {
      const Record parent = std::get<Record>(gone.value).with(kType.label, {});
      next = withValue(next, use.parent(), user.owner.with(kType.extends, {}).over(parent));
    } else if (user.field == &kTransition.to) {
      next = withRemoved(next, use.parent());
    } else if (user.field->kind == FieldKind::References) {
      Keys keys = std::get<Keys>(user.value);
      std::erase(keys, key);
      next = withValue(next, use, keys);
    } else if (user.field->kind == FieldKind::Reference && user.field->blank == "none") {
      // Where blank means "any", emptying it would silently widen a rule: that stays a problem.
      next = withValue(next, use, std::string());
    }
  }
  return withRemoved(next, item);
}

QString titleOf(const Level& level, const Record& record) {
  if (!record) return {};
  const bool isThing = level.things().find(record.key()).sameAs(record);
  if (!record.key().empty() && (!isThing || record.has(kThing.label))) return qt(record.name());
  if (record.is(kUnit))
    return nameOfReferred(level, kUnit.type, valueText(record.value(kUnit.type)));
  return record.is(kSpawner) ? zoneName(record, level) : qt(record.schema().kindLabel);
}

QString summaryOf(const Level& level, const Record& record) {
  QStringList parts;
  for (const Field* field : record.schema().fields()) {
    const bool told = record.has(*field) || field == &kRule.when;
    if (told && field->key != kType.label.key && isRelevant(record, *field))
      parts.append(wordsFor(level, *field, record.value(*field)));
  }
  parts.removeAll(QString());
  return parts.join(" · ");
}

QString describePath(const Level& level, const Path& path) {
  if (!tryLocate(level, path)) return qt(path.text());
  const std::vector<Located> trail = trace(level, path);
  QStringList parts;
  for (std::size_t i = 0; i < trail.size(); ++i) {
    const Located& step = trail[i];
    if (!step.isItem) {
      const bool namedByItem = step.field->keying != Keying::Position && i + 1 < trail.size();
      if (!namedByItem) parts.append(qt(step.field->label));
    } else if (step.field->keying == Keying::Position) {
      parts.back() += QString(" %1").arg(qt(path.steps()[i]).toInt() + 1);
    } else {
      parts.append(titleOf(level, std::get<Record>(step.value)));
    }
  }
  return parts.isEmpty() ? QObject::tr("Level") : parts.join(" › ");
}

QString iconOf(const Record& record) {
  constexpr std::array<std::pair<const Schema*, const char*>, 19> kIcons{
      {{&kLevel, "world"},
       {&kType, "unit"},
       {&kUnit, "unit"},
       {&kWeapon, "weapon"},
       {&kPool, "pool"},
       {&kTeam, "team"},
       {&kVariable, "variable"},
       {&kControl, "keyboard"},
       {&kRule, "rule"},
       {&kEffect, "sound"},
       {&kMode, "mode"},
       {&kTerrain, "terrain"},
       {&kTileset, "tileset"},
       {&kTileLayer, "layer-tiles"},
       {&kImageLayer, "layer-image"},
       {&kSpawner, "spawner"},
       {&kPath, "path"},
       {&kRegion, "region"},
       {&kOffer, "place"}}};
  for (const auto& [kind, icon] : kIcons) {
    if (record.is(*kind)) return icon;
  }
  return "outline";
}

}  // namespace sandtable::editor
