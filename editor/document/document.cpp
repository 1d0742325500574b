#include "editor/document/document.h"

#include <QFileInfo>
#include <algorithm>

#include "core/formats/asset_paths.h"
#include "core/formats/native.h"
#include "editor/document/convert.h"
#include "editor/document/file_assets.h"

namespace sandtable::editor {

namespace {

/// Where a selected record is after an edit: under its new key if it was renamed, and at the
/// nearest item above it if it is gone.
Path followed(const Level& before, const Level& after, const Path& record) {
  if (recordAt(after, record)) return record;
  if (!tryLocate(before, record)) return {};
  const std::vector<Located> trail = trace(before, record);
  Path now;
  Path lastItem;
  for (std::size_t depth = 0; depth < trail.size(); ++depth) {
    std::string step = record.steps()[depth];
    if (trail[depth].isItem && trail[depth].field->keying == Keying::Key) {
      const List& was = std::get<List>(trail[depth - 1].value);
      const List is = std::get<List>(locate(after, now).value);
      if (!is.indexOf(step) && is.size() == was.size()) step = is[*was.indexOf(step)].key();
    }
    now = now / step;
    if (!tryLocate(after, now)) return lastItem;
    if (trail[depth].isItem) lastItem = now;
  }
  return recordAt(after, now) ? now : lastItem;
}

}  // namespace

/// The one undo command: a step from one revision to another.
class Document::Revision final : public QUndoCommand {
 public:
  Revision(Document& document, const QString& what, Level after, Gesture gesture)
      : QUndoCommand(what),
        document_(document),
        file_(document.file()),
        before_(document.level()),
        after_(std::move(after)),
        gesture_(gesture) {}

  [[nodiscard]] Gesture gesture() const { return gesture_; }
  [[nodiscard]] const Level& before() const { return before_; }

  void undo() override { document_.show(rebased(before_, file_, document_.file())); }
  void redo() override { document_.show(rebased(after_, file_, document_.file())); }
  [[nodiscard]] int id() const override {
    return gesture_ == Gesture::None ? -1 : static_cast<int>(gesture_);
  }
  bool mergeWith(const QUndoCommand* next) override {
    after_ = static_cast<const Revision*>(next)->after_;
    setObsolete(after_.sameAs(before_));
    return true;
  }

 private:
  Document& document_;
  std::string file_;  ///< What the paths of both revisions are relative to.
  Level before_;
  Level after_;
  Gesture gesture_;
};

Document::Document(const FieldTable& table, const Assets& assets, LoadedLevel loaded,
                   QObject* parent)
    : QObject(parent),
      table_(table),
      assets_(assets),
      start_(std::move(loaded.level)),
      file_(std::move(loaded.file)),
      library_(std::move(loaded.library)) {}

QString Document::folder() const {
  const bool onDisk = !file_.empty() && !file_.starts_with(kBuiltinPrefix);
  return onDisk ? QFileInfo(qt(file_)).absolutePath() : QString();
}

std::string Document::pathTo(const QString& file) const {
  return pathFrom(file_, file.toStdString());
}

void Document::edit(const QString& what, Level next, Gesture gesture) {
  if (!next.sameAs(level())) undoStack_.push(new Revision(*this, what, std::move(next), gesture));
}

const Level& Document::levelBefore(int step) const {
  const auto* revision = static_cast<const Revision*>(undoStack_.command(step));
  return revision != nullptr ? revision->before() : level();
}

void Document::cancelGesture(Gesture gesture) {
  const auto* last = static_cast<const Revision*>(undoStack_.command(undoStack_.index() - 1));
  if (last != nullptr && gesture != Gesture::None && last->gesture() == gesture)
    edit(last->text(), last->before(), gesture);
}

void Document::show(const Level& level) {
  const Level before = this->level();
  start_ = StartValues(level);
  Selection surviving = selection_;
  if (!before.things().sameAs(level.things()) && !surviving.things.empty()) {
    Keys gone;
    List::compare(before.things(), level.things(), [&](const Record& was, const Record& now) {
      if (!now) gone.push_back(was.key());
    });
    std::erase_if(surviving.things,
                  [&](const std::string& id) { return std::ranges::binary_search(gone, id); });
  }
  surviving.record = followed(before, level, surviving.record);
  // Listeners must never see a selection that names what is gone.
  const bool reselected = surviving != selection_;
  selection_ = std::move(surviving);
  emit levelChanged(before);
  if (reselected) emit selectionChanged();
}

std::vector<Record> thingsWithIds(const List& things, const Keys& ids) {
  std::vector<Record> found;
  found.reserve(ids.size());
  // One walk beats many searches.
  constexpr std::size_t kCostOfSearch = 16;
  const bool walks = ids.size() * kCostOfSearch > things.size();
  auto next = things.begin();
  for (const std::string& id : ids) {
    while (walks && next != things.end() && next->key() < id) ++next;
    const Record& thing = walks && next != things.end() ? *next : things.find(id);
    if (thing && thing.key() == id) found.push_back(thing);
  }
  return found;
}

void Document::select(Selection selection) {
  if (!std::ranges::is_sorted(selection.things)) std::ranges::sort(selection.things);
  selection.things.erase(std::ranges::unique(selection.things).begin(), selection.things.end());
  if (selection == selection_) return;
  selection_ = std::move(selection);
  emit selectionChanged();
}

void Document::saveAs(const std::string& file) {
  const Level moved = rebased(level(), file_, file);
  const Level own = ownPart(table_, assets_, moved, file, library_);
  writeAtomically(qt(file), [&](TextOut& out) { writeNative(out, own); });
  const bool renamed = std::exchange(file_, file) != file;
  if (!moved.sameAs(level())) show(moved);
  undoStack_.setClean();
  if (renamed) emit fileChanged();
  emit saved();
}

}  // namespace sandtable::editor
