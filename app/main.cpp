#include <fmt/format.h>

#include <QApplication>
#include <algorithm>
#include <clocale>
#include <cstring>

#include "app/usage.h"
#include "core/level/error.h"
#include "core/sim/simulation.h"
#include "editor/document/file_assets.h"

namespace sandtable::app {
namespace {

bool hasDisplay() {
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
  return !qEnvironmentVariableIsEmpty("DISPLAY") ||
         !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
         !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
  return true;
#endif
}

std::unique_ptr<QCoreApplication> startQt(Needs needs, int& argc, char** argv) {
  QCoreApplication::setOrganizationName("Sandtable");
  QCoreApplication::setApplicationName("Sandtable");
  QCoreApplication::setApplicationVersion(SANDTABLE_VERSION);
  if (needs == Needs::Nothing) return std::make_unique<QCoreApplication>(argc, argv);
  if (needs == Needs::Painting) qputenv("QT_QPA_PLATFORM", "offscreen");
  if (!hasDisplay())
    throw Error("this needs a display, and there is none; --help lists the other commands");
  return std::make_unique<QApplication>(argc, argv);
}

/// Takes the command's name off the words. Null when they name none and there is no default.
const Command* takeCommand(const std::vector<Command>& all, Keys& words) {
  Keys names;
  const Command* unnamed = nullptr;
  for (const Command& command : all) {
    if (command.name.empty()) {
      unnamed = &command;
    } else if (!words.empty() && words.front() == command.name) {
      words.erase(words.begin());
      return &command;
    } else {
      names.emplace_back(command.name);
    }
  }
  // The default command takes one level, so a word with more after it was meant as a command.
  if (words.size() > (unnamed != nullptr ? 1U : 0U) && !words.front().starts_with('-'))
    throw UsageError(unknownName("command", words.front(), names));
  return unnamed;
}

Exit dispatch(int argc, char** argv) {
  Keys words(argv + 1, argv + argc);
  const auto asks = [&](std::string_view option) {
    const auto end = std::ranges::find(words, "--");
    return std::find(words.begin(), end, option) != end;
  };
  if (asks("--version")) {
    fmt::print("sandtable {}\n", SANDTABLE_VERSION);
    return Exit::Success;
  }
  const std::vector<Command> all = commands();
  const Command* command = takeCommand(all, words);
  if (asks("--help") || asks("-h") || command == nullptr) {
    const bool named = command != nullptr && !command->name.empty();
    fmt::print("{}", named ? commandHelp(*command) : programHelp(all));
    return Exit::Success;
  }

  const FieldTable table = sim::makeFieldTable();
  const editor::FileAssets assets;
  Invocation call{table, assets, {}, {}};
  parseWords(*command, words, call);
  int programOnly = 1;  // Qt would take options such as -style for its own.
  const auto application = startQt(command->needs, programOnly, argv);
  std::setlocale(LC_NUMERIC, "C");  // Qt adopts the user's, and files always use a decimal point.
  const Exit exit = command->run(call);
  if (std::fflush(stdout) != 0) throw Error("standard output", std::strerror(errno));
  return exit;
}

int fail(Exit exit, const char* message) {
  std::fprintf(stderr, "sandtable: %s\n", message);
  return static_cast<int>(exit);
}

}  // namespace
}  // namespace sandtable::app

int main(int argc, char** argv) {
  namespace app = sandtable::app;
  try {
    return static_cast<int>(app::dispatch(argc, argv));
  } catch (const app::UsageError& error) {
    return app::fail(app::Exit::BadUsage, error.what());
  } catch (const std::bad_alloc&) {
    return app::fail(app::Exit::BadInput, "out of memory");
  } catch (const std::exception& error) {
    return app::fail(app::Exit::BadInput, error.what());
  }
}
