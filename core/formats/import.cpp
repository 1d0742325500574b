#include "core/formats/import.h"

#include <algorithm>

#include "core/formats/exchange/draft.h"
#include "core/formats/exchange/reimport.h"
#include "core/formats/ldtk/ldtk_reader.h"
#include "core/formats/tiled/map_reader.h"
#include "core/level/error.h"

namespace sandtable {
namespace {

LoadedLevel runImport(const exchange::Request& request) {
  std::string bytes = request.assets.read(request.source);
  try {
    exchange::Draft draft(request);
    const std::string extension = extensionOf(request.source);
    if (extension == ".ldtkl")
      throw Error("this is one level of an LDtk project; open the .ldtk file");
    if (extension == ".ldtk") {
      ldtk::readProject(bytes, draft);
    } else if (request.part.empty()) {
      tiled::readMap(std::move(bytes), draft);
    } else {
      throw Error("only an LDtk project has levels to choose from");
    }
    Level level = draft.finish();
    if (request.into != nullptr) level = exchange::mergeImport(*request.into, level, draft.notes);
    return {std::move(level), request.levelFile, draft.notes.lines()};
  } catch (const Error& error) {
    throw Error(request.source, error.what());
  }
}

}  // namespace

std::string extensionOf(std::string_view file) {
  std::string extension = std::filesystem::path(file).extension().string();
  for (char& letter : extension) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return extension;
}

bool isForeignMap(std::string_view file) {
  return listsWord(".tmx .tmj .json .xml .ldtk .ldtkl", extensionOf(file));
}

LoadedLevel importMap(const FieldTable& table, const Assets& assets, const std::string& source,
                      const std::string& part, const std::string& file) {
  return runImport({table, assets, source, part, file.empty() ? source : file, nullptr});
}

LoadedLevel importMapInto(const FieldTable& table, const Assets& assets, const Level& level,
                          const std::string& file, const std::string& source,
                          const std::string& part) {
  return runImport({table, assets, source, part, file, &level});
}

Keys partsOf(const Assets& assets, const std::string& source) {
  if (extensionOf(source) != ".ldtk") return {};
  const std::string bytes = assets.read(source);
  try {
    return ldtk::levelNames(bytes);
  } catch (const Error& error) {
    throw Error(source, error.what());
  }
}

}  // namespace sandtable
