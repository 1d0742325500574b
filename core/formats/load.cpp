#include "core/formats/load.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/formats/import.h"
#include "core/formats/native.h"
#include "core/level/error.h"

namespace sandtable {
namespace {

std::string fileFor(const Assets& assets, const std::string& name) {
  std::error_code ignored;
  if (name.find_first_of("./") != std::string::npos ||
      std::filesystem::is_regular_file(name, ignored))
    return name;
  const Keys examples = assets.exampleNames();
  if (std::ranges::count(examples, name) == 0)
    throw Error(unknownName("file or example", name, examples));
  return fmt::format("{}examples/{}{}", kBuiltinPrefix, name, kNativeExtension);
}

}  // namespace

LoadedLevel loadLevel(const FieldTable& table, const Assets& assets, const std::string& name) {
  const std::string file = fileFor(assets, name);
  if (isForeignMap(file)) return importMap(table, assets, file);
  const std::string bytes = assets.read(file);
  try {
    const Level own = readNative(table, bytes);
    const Library library = readLibraryIfThere(table, assets, own, file);
    return {withLibrary(own, file, library), file, {}, library};
  } catch (const Error& error) {
    throw Error(name, error.what());
  }
}

LoadedLevel loadWholeLevel(const FieldTable& table, const Assets& assets, const std::string& name) {
  LoadedLevel loaded = loadLevel(table, assets, name);
  if (!loaded.library.whyMissing.empty())
    throw Error(name, Error(kLevel.library.key, loaded.library.whyMissing).what());
  return loaded;
}

}  // namespace sandtable
