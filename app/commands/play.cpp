#include <QApplication>

#include "app/command.h"
#include "core/level/error.h"
#include "core/level/validate.h"
#include "editor/canvas/game/game_window.h"
#include "editor/theme/theme.h"

namespace sandtable::app {
namespace {

constexpr Option kPlaySeed{"seed", "N", "The seed that the start screen offers. The default is 1."};

Exit play(const Invocation& call) {
  const std::uint64_t seed = call.whole(kPlaySeed, 1, 0, std::numeric_limits<std::int64_t>::max());
  LoadedLevel loaded = call.load(call.arguments[0]);
  try {
    requireValid(loaded.level);
  } catch (const Error& error) {
    throw Error(call.arguments[0], error.what());
  }
  editor::applyTheme(editor::Theme::Dark);
  editor::GameWindow window(call.table, call.assets, std::move(loaded), seed);
  window.show();
  QApplication::exec();
  return Exit::Success;
}

}  // namespace

Command playCommand() {
  return {.name = "play",
          .arguments = "LEVEL",
          .summary = "Play a level, without the editor.",
          .options = {kPlaySeed},
          .needs = Needs::Display,
          .run = play};
}

}  // namespace sandtable::app
