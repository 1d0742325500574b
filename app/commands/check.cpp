#include <fmt/format.h>

#include "app/command.h"
#include "core/formats/asset_paths.h"
#include "core/level/error.h"
#include "core/level/validate.h"

namespace sandtable::app {
namespace {

/// Prints the level's problems. False if one of them is an error.
bool checkOne(const Invocation& call, const std::string& name) {
  bool playable = true;
  const LoadedLevel loaded = loadLevel(call.table, call.assets, name);
  for (const std::string& note : loaded.notes) fmt::print(stderr, "{}: note: {}\n", name, note);
  std::vector<Problem> problems = validate(loaded.level);
  std::ranges::move(assetProblems(loaded.level, loaded.file, call.assets),
                    std::back_inserter(problems));
  for (const Problem& problem : problems) {
    const bool error = problem.severity == Severity::Error;
    fmt::print(stderr, "{}: {}: {}\n", name, error ? "error" : "warning", problem.text());
    playable = playable && !error;
  }
  return playable;
}

Exit check(const Invocation& call) {
  Exit exit = Exit::Success;
  for (const std::string& name : call.arguments) {
    try {
      if (checkOne(call, name)) {
        fmt::print("{}: ok\n", name);
        continue;
      }
    } catch (const Error& error) {
      fmt::print(stderr, "{}\n", error.what());
    }
    exit = Exit::BadInput;
  }
  return exit;
}

}  // namespace

Command checkCommand() {
  return {.name = "check",
          .arguments = "LEVEL...",
          .summary = "List the errors and warnings of levels.",
          .run = check};
}

}  // namespace sandtable::app
