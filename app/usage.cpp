#include "app/usage.h"

#include <fmt/format.h>

#include <QCommandLineParser>
#include <algorithm>

#include "core/level/error.h"
#include "editor/document/convert.h"

namespace sandtable::app {
namespace {

using editor::qt;

std::string synopsis(const Command& command) {
  return command.name.empty() ? fmt::format("sandtable {}", command.arguments)
                              : fmt::format("sandtable {} {}", command.name, command.arguments);
}

std::string optionText(const Option& option) {
  return option.value.empty() ? fmt::format("--{}", option.name)
                              : fmt::format("--{} {}", option.name, option.value);
}

Keys keysOf(const QStringList& texts) {
  Keys keys;
  for (const QString& text : texts) keys.push_back(text.toStdString());
  return keys;
}

void checkArgumentCount(const Command& command, const Keys& given) {
  const QStringList expected = qt(command.arguments).split(' ', Qt::SkipEmptyParts);
  const auto count = static_cast<qsizetype>(given.size());
  if (count < expected.size() && !expected[count].startsWith('[')) {
    throw UsageError(
        fmt::format("missing {}; usage: {}", expected[count].toStdString(), synopsis(command)));
  }
  if (count > expected.size() && !command.arguments.ends_with("...")) {
    throw UsageError(fmt::format("unexpected argument \"{}\"; usage: {}", given[expected.size()],
                                 synopsis(command)));
  }
}

}  // namespace

std::string programHelp(std::span<const Command> commands) {
  std::string help = "Sandtable: a level editor and sandbox for 2D action and strategy games.\n\n";
  std::size_t width = 0;
  for (const Command& command : commands) width = std::max(width, synopsis(command).size());
  for (const Command& command : commands)
    help += fmt::format("  {:{}}  {}\n", synopsis(command), width, command.summary);
  return help +
         "\nLEVEL is a file or the name of a bundled example.\n"
         "sandtable COMMAND --help lists a command's options; --version prints the version.\n"
         "Exit codes: 0 success, 1 bad input, 2 bad usage, 3 a check or goal that was not met.\n";
}

std::string commandHelp(const Command& command) {
  std::string help = "Usage: " + synopsis(command);
  std::size_t width = 0;
  for (const Option& option : command.options) {
    width = std::max(width, optionText(option).size());
    if (option.required) help += " " + optionText(option);
  }
  help += fmt::format("{}\n{}\n", width > 0 ? " [OPTION]..." : "", command.summary);
  if (width > 0) help += '\n';
  for (const Option& option : command.options) {
    help += fmt::format("  {:{}}  {}{}\n", optionText(option), width, option.help,
                        option.repeats ? " May be repeated." : "");
  }
  return help;
}

void parseWords(const Command& command, const Keys& words, Invocation& call) {
  QCommandLineParser parser;
  parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
  Keys known{"--help"};
  for (const Option& option : command.options) {
    parser.addOption({qt(option.name), {}, qt(option.value)});
    known.push_back(fmt::format("--{}", option.name));
  }
  QStringList line{"sandtable"};
  for (const std::string& word : words) line << qt(word);
  if (!parser.parse(line)) {
    const Keys unknown = keysOf(parser.unknownOptionNames());
    throw UsageError(unknown.empty() ? parser.errorText().toStdString()
                                     : unknownName("option", "--" + unknown.front(), known));
  }

  call.arguments = keysOf(parser.positionalArguments());
  checkArgumentCount(command, call.arguments);
  for (const Option& option : command.options) {
    const QString name = qt(option.name);
    if (parser.isSet(name)) {
      call.options[option.name] = option.value.empty() ? Keys() : keysOf(parser.values(name));
    } else if (option.required) {
      throw UsageError("missing " + optionText(option));
    }
    if (call.all(option).size() > 1 && !option.repeats)
      throw UsageError(fmt::format("--{} is given more than once", option.name));
  }
}

}  // namespace sandtable::app
