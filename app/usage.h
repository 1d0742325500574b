#pragma once

#include "app/command.h"

namespace sandtable::app {

/// The text of `sandtable --help`.
std::string programHelp(std::span<const Command> commands);
/// The text of `sandtable COMMAND --help`.
std::string commandHelp(const Command& command);

/// Fills in the call's arguments and options from the words after the command's name. Throws
/// UsageError.
void parseWords(const Command& command, const Keys& words, Invocation& call);

}  // namespace sandtable::app
