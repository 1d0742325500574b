#include <QApplication>

#include "app/command.h"
#include "core/formats/import.h"
#include "core/replay/replay_file.h"
#include "editor/window/main_window.h"
#include "editor/window/safeguards.h"

namespace sandtable::app {
namespace {

Exit runEditor(const Invocation& call) {
  std::optional<LoadedLevel> loaded;
  const std::string name = call.arguments.empty() ? std::string() : call.arguments.front();
  // These are left to the window, which asks which of a map's levels to take and plays a replay.
  const bool windowOpens = isForeignMap(name) || name.ends_with(replay::kReplayExtension);
  if (!name.empty() && !windowOpens) loaded = loadLevel(call.table, call.assets, name);
  QApplication::setApplicationDisplayName("Sandtable");
  editor::MainWindow window(call.table, call.assets);
  if (loaded) {
    window.workspace().add(std::move(*loaded));
  } else if (windowOpens) {
    window.workspace().showWelcome();
  } else {
    window.start();
  }
  window.show();
  if (windowOpens) window.workspace().open(QString::fromStdString(name));
  editor::offerRecovery(window.workspace());
  QApplication::exec();
  return Exit::Success;
}

}  // namespace

Command editCommand() {
  return {.name = "",
          .arguments = "[LEVEL]",
          .summary = "Open the editor.",
          .needs = Needs::Display,
          .run = runEditor};
}

}  // namespace sandtable::app
