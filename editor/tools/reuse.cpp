#include "editor/tools/reuse.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <set>

#include "core/formats/asset_paths.h"
#include "core/formats/native.h"
#include "core/level/error.h"
#include "editor/document/clip.h"
#include "editor/document/convert.h"
#include "editor/tools/selected_things.h"

namespace sandtable::editor {
namespace {

constexpr const char* kClipLevelFormat = "application/x-sandtable-clip";
constexpr const char* kClipChosenFormat = "application/x-sandtable-clip-ids";

NewThingId idsFrom(Document& document) {
  return [&document] { return document.newThingId(); };
}

void applyGrouped(Document& document, const QString& what, Grouped edit) {
  document.edit(what, std::move(edit.level));
  document.select({.things = std::move(edit.things)});
}

Point dropPoint(const CanvasView& view) {
  const QPoint pointer = view.viewport()->mapFromGlobal(QCursor::pos());
  const QRect area = view.viewport()->rect();
  return view.worldAt(area.contains(pointer) ? pointer : area.center());
}

std::pair<const Schema*, std::string_view> likenessOf(const Record& thing) {
  if (thing.is(kUnit)) return {&kUnit, thing.text(kUnit.type)};
  return {&thing.schema(), thing.is(kSpawner) ? thing.text(kSpawner.type) : std::string_view()};
}

}  // namespace

void copySelected(const CanvasView& view) {
  const std::vector<Record> things = selectedThings(view.play());
  if (things.empty()) return;
  const Clip clip = clipOf(view.document().level(), things);
  // With no file of its own, the clip names pictures and sounds by their whole paths.
  const std::string text = writeNative(rebased(clip.level, view.document().file(), {}));
  QByteArrayList ids;
  for (const std::string& id : clip.chosen) ids.append(QByteArray::fromStdString(id));
  auto* data = new QMimeData;
  data->setData(kClipLevelFormat, QByteArray::fromStdString(text));
  data->setData(kClipChosenFormat, ids.join('\n'));
  QGuiApplication::clipboard()->setMimeData(data);
}

Keys pasteThings(CanvasView& view, PasteAt where) {
  Document& document = view.document();
  const QMimeData* data = QGuiApplication::clipboard()->mimeData();
  if (data == nullptr || !data->hasFormat(kClipLevelFormat))
    throw Error("The clipboard holds no placed things. Select some and copy them first.");
  Clip clip{rebased(readNative(document.table(), data->data(kClipLevelFormat).toStdString()), {},
                    document.file()),
            {}};
  std::vector<Record> chosen;
  for (const QByteArray& id : data->data(kClipChosenFormat).split('\n')) {
    if (const Record& thing = clip.level.things().find(id.toStdString())) chosen.push_back(thing);
  }
  clip.chosen = List(chosen).keys();
  // The shift snaps, not the middle, so that what was on the grid stays on it.
  const Point shift =
      where == PasteAt::Pointer ? view.snapped(dropPoint(view) - middleOf(chosen), {}) : Point();
  Keys newTypes;
  const Level before = document.level();
  applyGrouped(document, QObject::tr("Paste"),
               withClip(
                   before, clip, [&](const Record& thing) { return shifted(thing, shift); },
                   idsFrom(document)));
  for (const Record& type : document.level().types()) {
    if (!before.types().indexOf(type.key())) newTypes.push_back(type.name());
  }
  if (where == PasteAt::SamePlace) view.reveal(document.selection().things);
  return newTypes;
}

void selectSimilar(const CanvasView& view) {
  const std::vector<Record> models = selectedThings(view.play());
  std::set<std::pair<const Schema*, std::string_view>> wanted;
  for (const Record& thing : models) wanted.insert(likenessOf(thing));
  Keys ids;
  for (const Record& thing : view.document().level().things()) {
    if (wanted.contains(likenessOf(thing))) ids.push_back(thing.key());
  }
  if (!ids.empty()) view.document().select({.things = std::move(ids)});
}

std::string saveSelectedAsGroup(const CanvasView& view) {
  Document& document = view.document();
  const std::vector<Record> things = selectedThings(view.play());
  if (things.empty()) throw Error("Select the things that are to be the group.");
  const List groups = document.level().list(kLevel.groups);
  std::string label;
  for (int nth = 1; label.empty() || std::ranges::count(groups, label, &Record::name) > 0; ++nth)
    label = QObject::tr("Group %1").arg(nth).toStdString();
  applyGrouped(document, QObject::tr("Save as Group"),
               withGroupSaved(document.level(), things, label, idsFrom(document)));
  return document.level().list(kLevel.groups)[groups.size()].key();
}

void placeGroup(const CanvasView& view, const std::string& group) {
  Document& document = view.document();
  const List members = document.level().list(kLevel.groups).find(group).get(kThingGroup.things);
  if (members.empty()) return;
  // A member snaps, since the group's own middle may lie between grid points.
  const Point first = positionOf(members[0]);
  const Point at = view.snapped(dropPoint(view) + first, {}) - first;
  applyGrouped(document, QObject::tr("Place Group"),
               withGroupPlaced(document.level(), group, at, idsFrom(document)));
}

void updateGroupFromSelected(const CanvasView& view) {
  Document& document = view.document();
  applyGrouped(document, QObject::tr("Update Group"),
               withGroupUpdated(document.level(), selectedThings(view.play()), idsFrom(document)));
}

void selectWholeInstances(const CanvasView& view) {
  view.document().select(
      {.things = wholeInstances(view.document().level(), selectedThings(view.play()))});
}

void detachSelected(const CanvasView& view) {
  view.document().edit(QObject::tr("Detach from Group"),
                       withDetached(view.document().level(), selectedThings(view.play())));
}

}  // namespace sandtable::editor
