#include <fmt/format.h>

#include "app/experiment.h"
#include "core/formats/native.h"
#include "core/level/merge.h"
#include "editor/document/convert.h"
#include "editor/document/file_assets.h"

namespace sandtable::app {
namespace {

Exit mergeLevelFiles(const Invocation& call) {
  // Git's temporary files have no extension, and the base of a file that both added is empty.
  const auto read = [&](std::size_t side) {
    const std::string& file = call.arguments[side];
    const std::string text = call.assets.read(file);
    if (side == 0 && text.empty()) return Level();
    return atPlace(file, [&] { return readNative(call.table, text); });
  };
  const Merged merged = mergeLevels(read(0), read(1), read(2));
  editor::writeAtomically(editor::qt(call.arguments[1]), writeNative(merged.level));
  for (const Problem& conflict : merged.conflicts)
    fmt::print(stderr, "conflict: {}\n", conflict.text());
  if (merged.conflicts.empty()) return Exit::Success;
  fmt::print(stderr, "sandtable: the merged level has our side of each conflict above\n");
  return Exit::BadInput;
}

}  // namespace

Command mergeLevelCommand() {
  return {.name = "merge-level",
          .arguments = "BASE OURS THEIRS",
          .summary = "Merge two revisions of a level into OURS; a merge driver for git.",
          .run = mergeLevelFiles};
}

}  // namespace sandtable::app
