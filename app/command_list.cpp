#include "app/command.h"

namespace sandtable::app {

// Each is defined in its own file under commands/.
Command checkCommand();
Command infoCommand();

std::vector<Command> commands() {
  return {
      checkCommand(),
      infoCommand(),
  };
}

}  // namespace sandtable::app
