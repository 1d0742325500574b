#include "editor/document/clip.h"

#include "core/level/edits.h"
#include "core/level/transfer.h"

namespace sandtable::editor {
namespace {

Level withNeedsOfThings(const std::vector<Record>& things, const Level& from, Level into) {
  for (const Record& thing : things) {
    into = withNeedsOf(thing, from, std::move(into));
    const auto in = membershipOf(thing);
    if (!in || into.list(kLevel.groups).indexOf(in->group)) continue;
    if (const Record& group = from.list(kLevel.groups).find(in->group))
      into = withNeedsOf(group, from, withInserted(into, Path(kLevel.groups), group));
  }
  return into;
}

}  // namespace

Clip clipOf(const Level& level, const std::vector<Record>& things) {
  Level clip;
  for (std::vector<Record> adding = things; !adding.empty();) {
    clip = withThings(withNeedsOfThings(adding, level, clip), adding);
    std::map<std::string, Record> missing;
    withThingReferences(clip.root(), [&](const std::string& id) {
      if (level.things().find(id) && !clip.things().find(id)) missing[id] = level.things().find(id);
      return id;
    });
    adding.clear();
    for (const auto& [id, thing] : missing) adding.push_back(thing);
  }
  return {clip, List(things).keys()};
}

Grouped withClip(Level into, const Clip& clip, const std::function<Record(const Record&)>& place,
                 const NewThingId& newId) {
  IdMap ids;
  Keys pasted;
  for (const std::string& id : clip.chosen) {
    pasted.push_back(into.things().find(id) ? newId() : id);
    ids[id] = pasted.back();
  }
  std::vector<Record> things;
  for (const Record& thing : clip.level.things()) {
    if (ids.contains(thing.key()) || !into.things().find(thing.key()))
      things.push_back(place(thing));
  }
  into = withNeedsOfThings(things, clip.level, std::move(into));
  return {withThings(into, copiesOf(into, std::move(things), ids, newId)), std::move(pasted)};
}

}  // namespace sandtable::editor
