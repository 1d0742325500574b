#pragma once

#include "editor/document/document.h"

namespace sandtable::editor {

/// Ready-made types, kept as a bundled level. Those with a custom property "preset" are offered,
/// and its value describes them.
class Presets {
 public:
  struct Entry {
    std::string key;
    std::string label;
    std::string description;
  };

  Presets(const FieldTable& table, const Assets& assets);

  [[nodiscard]] const Level& level() const { return level_; }
  [[nodiscard]] std::vector<Entry> entries() const;
  /// Adds a copy of the preset, last among the types. It gets weapons of its own, and shares the
  /// teams, shots, variables and so on that the level already has.
  [[nodiscard]] Level addedTo(const Level& level, const std::string& preset) const;

 private:
  Level level_;
};

}  // namespace sandtable::editor
