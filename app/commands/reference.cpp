#include "core/formats/reference.h"

#include <fmt/format.h>

#include "app/command.h"
#include "core/level/error.h"

namespace sandtable::app {
namespace {

std::string roff(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '-' || letter == '\\') escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

std::string manualPage(const Assets& assets) {
  std::string page = fmt::format(
      ".TH SANDTABLE 1 \"\" \"Sandtable {}\"\n"
      ".SH NAME\nsandtable \\- level editor and sandbox for 2D action and strategy games\n"
      ".SH SYNOPSIS\n\\fBsandtable\\fR [\\fICOMMAND\\fR] [\\fIARGUMENT\\fR]... "
      "[\\fIOPTION\\fR]...\n"
      ".SH DESCRIPTION\nWith no command, it opens the editor.\n"
      "A \\fILEVEL\\fR is a .sandtable file, a Tiled map, an LDtk project or a bundled example: "
      "{}.\n"
      ".SH COMMANDS\n",
      SANDTABLE_VERSION, roff(fmt::format("{}", fmt::join(assets.exampleNames(), ", "))));
  for (const Command& command : commands()) {
    page += fmt::format(".SS sandtable {} {}\n{}\n", roff(command.name), roff(command.arguments),
                        roff(command.summary));
    for (const Option& option : command.options)
      page += fmt::format(".TP\n\\fB\\-\\-{}\\fR \\fI{}\\fR\n\\&{}\n", roff(option.name),
                          roff(option.value), roff(option.help));
  }
  return page + ".SH EXIT STATUS\n0 on success, 1 on bad input, 2 on bad usage, and 3 on a failed "
                "expectation, an\n"
                "unreached goal or a replay that differs.\n"
                ".SH SEE ALSO\nThe manual in \\fIshare/doc/sandtable\\fR, under the folder that "
                "Sandtable is installed in.\n";
}

std::string bashCompletion(const Assets& assets) {
  Keys names;
  std::string cases;
  for (const Command& command : commands()) {
    if (command.name.empty()) continue;
    names.emplace_back(command.name);
    cases += fmt::format("    {}) options=\"", command.name);
    for (const Option& option : command.options) cases += fmt::format("--{} ", option.name);
    cases += "--help\" ;;\n";
  }
  return fmt::format(R"(_sandtable() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} options="--help --version" words="{}"
  case ${{COMP_WORDS[1]}} in
{}  esac
  ((COMP_CWORD == 1)) && words+=" {}"
  [[ $word == -* ]] && words=$options
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word"; compgen -f -- "$word")
}}
complete -o filenames -F _sandtable sandtable
)",
                     fmt::join(assets.exampleNames(), " "), cases, fmt::join(names, " "));
}

std::string referenceText(const Invocation& call, const std::string& topic) {
  if (topic == "fields") return fieldReference(call.table);
  if (topic == "schema") return jsonSchema(call.table);
  if (topic == "man") return manualPage(call.assets);
  if (topic == "bash") return bashCompletion(call.assets);
  throw UsageError(unknownName("topic", topic, Keys{"fields", "schema", "man", "bash"}));
}

Exit printReference(const Invocation& call) {
  fmt::print("{}", referenceText(call, call.arguments[0]));
  return Exit::Success;
}

}  // namespace

Command referenceCommand() {
  return {.name = "reference",
          .arguments = "TOPIC",
          .summary = "Print the fields, the JSON schema, the man page or the bash completion.",
          .run = printReference};
}

}  // namespace sandtable::app
