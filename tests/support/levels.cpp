#include "tests/support/levels.h"

#include "core/formats/load.h"
#include "core/formats/native.h"
#include "core/level/edits.h"
#include "core/level/error.h"
#include "core/sim/simulation.h"
#include "editor/document/file_assets.h"

namespace sandtable::test {

const FieldTable& table() {
  static const FieldTable kTable = sim::makeFieldTable();
  return kTable;
}

Level levelFrom(std::string_view members) {
  return readNative(table(), "{\"sandtable\": 1, " + std::string(members) + "}");
}

Level example(const std::string& name) {
  return loadLevel(table(), editor::FileAssets(), name).level;
}

Level with(Level level, std::initializer_list<std::string_view> settings) {
  for (const std::string_view setting : settings) level = withSetting(table(), level, setting);
  return level;
}

std::string errorFrom(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return {};
}

}  // namespace sandtable::test
