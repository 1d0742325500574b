#pragma once

#include <functional>

#include "editor/panels/open_level.h"

namespace sandtable::editor {

/// A field as a form shows it.
struct FieldState {
  Path path;
  Value value;
  bool mixed = false;  ///< The selected things differ in it.
  bool overridden = false;
};

/// The record at a path or, under several selected things, enough of theirs to show each
/// difference.
class Viewed {
 public:
  struct Sample {
    Record own;
    Record base;
    Record resolved;
  };

  Viewed(Path path, std::vector<Sample> samples)
      : path_(std::move(path)), samples_(std::move(samples)) {}

  [[nodiscard]] const Path& path() const { return path_; }
  /// Null when the path leads nowhere.
  [[nodiscard]] const Schema* schema() const;
  [[nodiscard]] bool shows(const Field& field) const;
  [[nodiscard]] FieldState state(const Field& field) const;

 private:
  Path path_;
  std::vector<Sample> samples_;
};

/// What the forms of a panel read and edit. With several placed things, a path under the first
/// stands for the same path under each.
class Subject {
 public:
  using Change = std::function<Value(const Value&)>;

  explicit Subject(OpenLevel& open) : open_(open) {}

  [[nodiscard]] OpenLevel& open() const { return open_; }
  [[nodiscard]] Document& document() const { return open_.document; }
  [[nodiscard]] const Level& level() const { return open_.document.level(); }

  /// Call it after each change of the level or of the things.
  void setThings(const Keys& things);
  [[nodiscard]] Viewed view(const Path& record) const;

  [[nodiscard]] Level changed(const Level& from, const Path& field, const Change& change) const;
  void change(const QString& what, const Path& field, const Change& change) const;
  /// Monostate reverts the field. A key that was made from the label follows the label.
  void set(const Path& field, const Value& value, Gesture gesture = Gesture::None) const;
  /// Moves a placed unit's override into its type.
  void applyToType(const Path& field) const;

  /// Forms unfold as far as this path when they are next shown.
  Path wanted;

 private:
  [[nodiscard]] bool standsForSeveral(const Path& path) const;

  OpenLevel& open_;
  Keys things_;
  Level sampled_;
  /// Some of the things, among them one of each kind and of each type.
  std::vector<Record> samples_;
};

/// Whether the path names a field of a placed unit's overrides.
bool isOverridePath(const Path& field);

}  // namespace sandtable::editor
