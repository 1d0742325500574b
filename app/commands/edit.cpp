#include <QApplication>

#include "app/command.h"
#include "core/formats/import.h"
#include "editor/window/main_window.h"
#include "editor/window/safeguards.h"

namespace sandtable::app {
namespace {

Exit runEditor(const Invocation& call) {
  std::optional<LoadedLevel> loaded;
  const std::string name = call.arguments.empty() ? std::string() : call.arguments.front();
  // A map is left to the window, which asks which of its levels to take.
  if (!name.empty() && !isForeignMap(name)) loaded = call.load(name);
  QApplication::setApplicationDisplayName("Sandtable");
  editor::MainWindow window(call.table, call.assets);
  if (loaded) {
    window.workspace().add(std::move(*loaded));
  } else if (isForeignMap(name)) {
    window.workspace().showWelcome();
  } else {
    window.start();
  }
  window.show();
  if (isForeignMap(name)) window.workspace().open(QString::fromStdString(name));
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
