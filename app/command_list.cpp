#include "app/command.h"

namespace sandtable::app {

// Each is defined in its own file under commands/.
Command editCommand();
Command checkCommand();
Command convertCommand();
Command infoCommand();
Command referenceCommand();
Command runCommand();
Command replayCommand();
Command sweepCommand();
Command mergeCommand();
Command mergeLevelCommand();
Command tuneCommand();
Command playCommand();
Command renderCommand();

std::vector<Command> commands() {
  // clang-format off
  return {
      editCommand(),
      playCommand(),
      checkCommand(),
      infoCommand(),
      convertCommand(),
      renderCommand(),
      referenceCommand(),
      runCommand(),
      replayCommand(),
      sweepCommand(),
      mergeCommand(),
      tuneCommand(),
      mergeLevelCommand(),
  };
  // clang-format on
}

}  // namespace sandtable::app
