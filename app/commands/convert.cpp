#include "editor/document/convert.h"

#include <fmt/format.h>

#include "app/command.h"
#include "core/formats/asset_paths.h"
#include "core/formats/import.h"
#include "core/formats/native.h"
#include "editor/canvas/map/map_painter.h"
#include "editor/document/export.h"
#include "editor/document/file_assets.h"

namespace sandtable::app {
namespace {

constexpr Option kLdtkLevelOption{"level", "NAME", "Which level of an LDtk project to read."};
constexpr Option kUpdateOption{"update", "",
                               "Import into the level OUT, keeping what was added to it. This is "
                               "the default when OUT was imported from IN."};

/// The level in `out`, if it was imported from `in`.
std::optional<LoadedLevel> earlierImport(const Invocation& call, const std::string& in,
                                         const std::string& out) {
  std::error_code ignored;
  if (extensionOf(out) != kNativeExtension || !std::filesystem::is_regular_file(out, ignored) ||
      std::filesystem::is_empty(out, ignored))
    return std::nullopt;
  LoadedLevel loaded = call.load(out);
  const Level& level = loaded.level;
  const std::string part = call.text(kLdtkLevelOption);
  const bool same =
      std::filesystem::equivalent(assetPath(out, level.map().text(kMap.source)), in, ignored) &&
      (part.empty() || part == level.map().text(kMap.sourceLevel));
  return same ? std::optional(std::move(loaded)) : std::nullopt;
}

LoadedLevel readForConversion(const Invocation& call, const std::string& in,
                              const std::string& out) {
  if (!isForeignMap(in)) {
    if (call.has(kLdtkLevelOption) || call.has(kUpdateOption))
      throw UsageError("--level and --update are for reading a Tiled or LDtk file");
    return call.load(in);
  }
  if (call.has(kUpdateOption) && extensionOf(out) != kNativeExtension)
    throw UsageError("--update needs a .sandtable file as OUT");
  const std::optional<LoadedLevel> into =
      call.has(kUpdateOption) ? call.load(out) : earlierImport(call, in, out);
  std::string part = call.text(kLdtkLevelOption);
  if (!into) return importMap(call.table, call.assets, in, part, out.ends_with('/') ? in : out);
  if (part.empty() && extensionOf(in) == ".ldtk") part = into->level.map().text(kMap.sourceLevel);
  fmt::print(stderr, "{}: updating the map, and keeping what was added to the level\n", out);
  LoadedLevel merged = importMapInto(call.table, call.assets, into->level, out, in, part);
  merged.library = into->library;
  return merged;
}

Exit convert(const Invocation& call) {
  const std::string& in = call.arguments[0];
  const std::string& out = call.arguments[1];
  const std::string extension = extensionOf(out);
  if (!out.ends_with('/') && !listsWord(".sandtable .tmx .tmj .json .png", extension))
    throw UsageError("OUT must end in .sandtable, .tmx, .tmj, .json or .png, or in / for a folder");
  auto [level, file, notes, library] = readForConversion(call, in, out);
  for (const std::string& note : notes) fmt::print(stderr, "{}: note: {}\n", in, note);
  notes.clear();
  if (out.ends_with('/')) {
    notes = editor::exportFolder(level, file, out, call.assets);
  } else if (extension == kNativeExtension) {
    const Level own = ownPart(call.table, call.assets, rebased(level, file, out), out, library);
    editor::writeAtomically(editor::qt(out), [&](TextOut& text) { writeNative(text, own); });
  } else if (extension == ".png") {
    editor::Pictures pictures;
    editor::exportPicture(editor::renderMap(level, file, pictures), out);
  } else {
    notes = editor::exportTiled(level, file, out, call.assets);
  }
  for (const std::string& note : notes) fmt::print(stderr, "{}: note: {}\n", out, note);
  return Exit::Success;
}

}  // namespace

Command convertCommand() {
  return {
      .name = "convert",
      .arguments = "IN OUT",
      .summary = "Convert to .sandtable, Tiled (.tmx, .tmj, .json), .png or a folder/ with assets.",
      .options = {kLdtkLevelOption, kUpdateOption},
      .needs = Needs::Painting,
      .run = convert};
}

}  // namespace sandtable::app
