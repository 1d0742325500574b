#include "app/command.h"

namespace sandtable::app {

// Each is defined in its own file under commands/.
Command checkCommand();
Command convertCommand();
Command infoCommand();
Command referenceCommand();

std::vector<Command> commands() {
  return {
      checkCommand(),
      infoCommand(),
      convertCommand(),
      referenceCommand(),
  };
}

}  // namespace sandtable::app
