#include <fmt/format.h>

#include "app/command.h"
#include "core/formats/json_tree.h"

namespace sandtable::app {
namespace {

std::vector<std::pair<std::string_view, std::size_t>> countsOf(const Level& level) {
  const List& layers = level.map().get(kMap.layers);
  std::size_t tileLayers = 0;
  std::size_t tiles = 0;
  for (const Record& layer : layers) {
    if (!layer.is(kTileLayer)) continue;
    ++tileLayers;
    tiles += layer.get(kTileLayer.tiles).filledCount();
  }
  return {{"columns", level.map().getInt(kMap.columns)},
          {"rows", level.map().getInt(kMap.rows)},
          {"tilesets", level.map().get(kMap.tilesets).size()},
          {"tile_layers", tileLayers},
          {"image_layers", layers.size() - tileLayers},
          {"tiles", tiles},
          {"objects", level.things().size()},
          {"teams", level.list(kLevel.teams).size()},
          {"types", level.types().size()},
          {"weapons", level.list(kLevel.weapons).size()},
          {"pools", level.list(kLevel.pools).size()},
          {"vars", level.list(kLevel.vars).size()},
          {"rules", level.list(kLevel.rules).size()}};
}

Exit info(const Invocation& call) {
  const Level level = call.load(call.arguments[0]).level;
  if (call.has(kJsonOption)) {
    std::string json = "{\"name\": ";
    appendQuoted(json, level.root().name());
    for (const auto& [key, count] : countsOf(level))
      json += fmt::format(", \"{}\": {}", key, count);
    fmt::print("{}}}\n", json);
  } else {
    fmt::print("{:14}{}\n", "name", level.root().name());
    for (const auto& [key, count] : countsOf(level)) fmt::print("{:14}{}\n", key, count);
  }
  return Exit::Success;
}

}  // namespace

Command infoCommand() {
  return {.name = "info",
          .arguments = "LEVEL",
          .summary = "Count what a level holds.",
          .options = {kJsonOption},
          .run = info};
}

}  // namespace sandtable::app
