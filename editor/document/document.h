#pragma once

#include <QObject>
#include <QUndoStack>

#include "core/formats/load.h"
#include "core/level/path.h"
#include "core/level/start_values.h"
#include "core/sim/ids.h"

namespace sandtable::editor {

/// What the inspector shows: placed things, or else live units, or else the record at `record`.
struct Selection {
  Keys things{};  ///< Sorted.
  std::vector<sim::UnitId> live{};
  Path record{};  ///< Empty is the level itself.

  friend bool operator==(const Selection&, const Selection&) = default;
};

/// Edits made under one gesture, such as a drag, are one undo step.
enum class Gesture : std::uint32_t { None };

/// One open level, with its undo stack and selection.
class Document : public QObject {
  Q_OBJECT

 public:
  Document(const FieldTable& table, const Assets& assets, LoadedLevel loaded,
           QObject* parent = nullptr);

  [[nodiscard]] const Level& level() const { return start_.level(); }
  [[nodiscard]] const StartValues& startValues() const { return start_; }
  [[nodiscard]] const FieldTable& table() const { return table_; }
  [[nodiscard]] const Assets& assets() const { return assets_; }
  /// Asset paths are relative to this. Empty for a new level.
  [[nodiscard]] const std::string& file() const { return file_; }
  /// The folder of the file; empty for a level that is not on disk.
  [[nodiscard]] QString folder() const;
  /// How the level names a file on disk: relative to its own, once it has one.
  [[nodiscard]] std::string pathTo(const QString& file) const;
  /// As it was when the level last took its types and weapons. What is still the same is not saved.
  [[nodiscard]] const Library& library() const { return library_; }
  void setLibrary(Library library) { library_ = std::move(library); }
  [[nodiscard]] QUndoStack& undoStack() { return undoStack_; }
  [[nodiscard]] bool isModified() const { return !undoStack_.isClean(); }

  /// The level as it stood before this step of the undo stack.
  [[nodiscard]] const Level& levelBefore(int step) const;

  /// The only way to change the level. `what` names the step, as in "Move".
  void edit(const QString& what, Level next, Gesture gesture = Gesture::None);
  [[nodiscard]] Gesture beginGesture() { return static_cast<Gesture>(++gestures_); }
  /// Takes back the gesture's edits, leaving nothing to redo.
  void cancelGesture(Gesture gesture);

  [[nodiscard]] const Selection& selection() const { return selection_; }
  void select(Selection selection);
  [[nodiscard]] std::string newThingId() { return sandtable::newThingId(random_); }

  /// Asset paths follow to the new folder. Throws Error and changes nothing if the file cannot be
  /// written.
  void saveAs(const std::string& file);

 signals:
  /// After every edit, undo and redo. `sameAs` and List::compare tell what changed.
  void levelChanged(const sandtable::Level& before);
  void selectionChanged();
  void fileChanged();
  void saved();

 private:
  class Revision;
  void show(const Level& level);

  const FieldTable& table_;
  const Assets& assets_;
  StartValues start_;
  std::string file_;
  Library library_;
  Selection selection_;
  QUndoStack undoStack_;
  std::uint32_t gestures_ = 0;
  std::mt19937_64 random_{std::random_device()() ^ std::uint64_t{std::random_device()()} << 32U};
};

/// `ids` are sorted, as a Selection's are. Unknown ones are left out.
std::vector<Record> thingsWithIds(const List& things, const Keys& ids);

}  // namespace sandtable::editor
