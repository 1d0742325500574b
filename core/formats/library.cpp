#include "core/formats/library.h"

#include "core/formats/asset_paths.h"
#include "core/formats/native.h"
#include "core/level/edits.h"
#include "core/level/error.h"
#include "core/level/transfer.h"

namespace sandtable {
namespace {

constexpr std::array<const ListField*, 2> kSharedLists{&kLevel.weapons, &kLevel.types};

/// Puts the shared items of `items` into `into`, with what they need from `whole`.
Level withShared(Level into, const Level& items, const Level& whole, bool replace) {
  std::vector<Record> taken;
  for (const ListField* list : kSharedLists) {
    for (const Record& item : items.list(*list)) {
      const bool present = into.list(*list).indexOf(item.key()).has_value();
      if (present && !replace) continue;
      into = present ? withValue(into, Path(*list) / item.key(), item)
                     : withInserted(into, Path(*list), item);
      taken.push_back(item);
    }
  }
  for (const Record& item : taken) into = withNeedsOf(item, whole, into);
  return into;
}

Level withoutShared(Level level, const std::function<bool(const ListField&, const Record&)>& goes) {
  for (const ListField* list : kSharedLists) {
    std::vector<Record> items = level.list(*list).items();
    std::erase_if(items, [&](const Record& item) { return goes(*list, item); });
    level = withValue(level, Path(*list), List(std::move(items)));
  }
  return level;
}

}  // namespace

Library readLibraryIfThere(const FieldTable& table, const Assets& assets, const Level& level,
                           const std::string& file) {
  const std::string path = assetPath(file, level.root().text(kLevel.library));
  if (path.empty()) return {};
  std::string bytes;
  try {
    bytes = assets.read(path);
  } catch (const Error& error) {
    return {{}, {}, error.what()};
  }
  try {
    return {path, readNative(table, bytes)};
  } catch (const Error& error) {
    throw Error(kLevel.library.key, Error(path, error.what()).what());
  }
}

Library readLibrary(const FieldTable& table, const Assets& assets, const Level& level,
                    const std::string& file) {
  Library library = readLibraryIfThere(table, assets, level, file);
  if (!library.whyMissing.empty()) throw Error(kLevel.library.key, library.whyMissing);
  return library;
}

Level withLibrary(const Level& level, const std::string& file, const Library& library) {
  const Level shared = rebased(library.level, library.file, file);
  return withShared(level, shared, shared, false);
}

Level withoutLibrary(const Level& level, const std::string& file, const Library& library) {
  const Level shared = rebased(library.level, library.file, file);
  return withoutShared(level, [&](const ListField& list, const Record& item) {
    return shared.list(list).find(item.key()) == item;
  });
}

Level ownPart(const FieldTable& table, const Assets& assets, const Level& level,
              const std::string& file, const Library& used) {
  Library now;
  try {
    now = readLibrary(table, assets, level, file);
  } catch (const Error&) {
    return level;  // Nothing may be left out that could not be read back.
  }
  std::error_code ignored;
  if (!std::filesystem::equivalent(now.file, used.file, ignored) ||
      std::filesystem::equivalent(now.file, file, ignored))
    return level;
  const Level stillThere =
      withoutShared(used.level, [&](const ListField& list, const Record& item) {
        return !now.level.list(list).indexOf(item.key());
      });
  return withoutLibrary(level, file, {now.file, stillThere});
}

Level libraryUpdatedFrom(const Level& level, const std::string& file, const Library& library,
                         const Library& used) {
  std::error_code ignored;
  const bool same = std::filesystem::equivalent(library.file, used.file, ignored);
  const Level changed = same ? withoutLibrary(level, file, used) : level;
  return withShared(library.level, rebased(changed, file, library.file),
                    rebased(level, file, library.file), true);
}

}  // namespace sandtable
