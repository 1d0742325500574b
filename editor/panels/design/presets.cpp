#include "editor/panels/design/presets.h"

#include "core/level/edits.h"
#include "core/level/references.h"
#include "core/level/transfer.h"
#include "editor/panels/form/items.h"

namespace sandtable::editor {

Presets::Presets(const FieldTable& table, const Assets& assets)
    : level_(loadLevel(table, assets, "builtin:starters/presets.sandtable").level) {}

std::vector<Presets::Entry> Presets::entries() const {
  std::vector<Entry> found;
  for (const Record& type : level_.types()) {
    for (const Record& property : type.get(kType.properties)) {
      if (property.text(kProperty.name) == "preset")
        found.push_back({type.key(), type.name(), std::string(property.text(kProperty.value))});
    }
  }
  return found;
}

Level Presets::addedTo(const Level& level, const std::string& preset) const {
  Level source = level_;
  for (const Record& type : level_.types())
    source = withValue(source, Path(kLevel.types) / type.key() / kType.properties, {});
  // Renames the item among the presets, so that the level's item of that name is not taken for it.
  const auto setApart = [&](const ListField& list, const std::string& key) {
    const Record item = source.list(list).find(key);
    const Record named = freshlyNamed(level.list(list), item, item.name());
    source = withValue(source, Path(list) / key / kType.label, named.name());
    source = withRenamed(source, Path(list) / key, named.key());
    return named.key();
  };
  for (const std::string& weapon : level_.types().find(preset).get(kType.weapons))
    setApart(kLevel.weapons, weapon);
  const std::string key = setApart(kLevel.types, preset);
  const Record type = source.types().find(key);
  const Level added = withNeedsOf(type, source, withInserted(level, Path(kLevel.types), type));
  return withMoved(added, Path(kLevel.types) / key, added.types().size());
}

}  // namespace sandtable::editor
