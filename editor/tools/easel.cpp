#include "editor/tools/easel.h"

#include "core/level/drafting/map_edits.h"
#include "core/level/edits.h"
#include "editor/canvas/painting.h"
#include "editor/canvas/scene/level_scene.h"
#include "editor/canvas/scene/zones.h"
#include "editor/document/convert.h"
#include "editor/theme/theme.h"

namespace sandtable::editor {

Easel& Easel::of(CanvasView& view) {
  auto* easel = view.findChild<Easel*>(QString(), Qt::FindDirectChildrenOnly);
  return easel != nullptr ? *easel : *new Easel(view);
}

Easel::Easel(CanvasView& view) : QObject(&view), view_(view) {
  connect(&view.document(), &Document::levelChanged, this, &Easel::dropStaleInk);
}

void Easel::dropStaleInk(const Level& before) {
  const List& tilesets = tilesetsOf(view_.document().level());
  if (!settings_.ink || tilesets.sameAs(tilesetsOf(before))) return;
  const TileIndex index(tilesets);
  const Tiles& stamp = settings_.ink->stamp;
  for (int i = 0; i < stamp.columns() * stamp.rows(); ++i) {
    const Tile tile = stamp.at(i % stamp.columns(), i / stamp.columns());
    if (!tile.empty() && !index.find(tile).tileset) return set(&Settings::ink, std::nullopt);
  }
}

Record Easel::layer() const {
  const List& layers = layersOf(view_.document().level());
  if (const Record& chosen = layers.find(settings_.layer)) return chosen;
  Record topmost;
  for (const Record& candidate : layers) {
    if (candidate.is(kTileLayer)) topmost = candidate;
  }
  return topmost;
}

QString Easel::layerRefusal() const {
  const Record chosen = layer();
  if (!chosen) return tr("Add a tile layer in the Map panel");
  if (!chosen.is(kTileLayer)) return tr("%1 is an image layer").arg(qt(chosen.name()));
  if (chosen.get(kLayer.locked)) return tr("%1 is locked").arg(qt(chosen.name()));
  return chosen.get(kLayer.visible) ? QString() : tr("%1 is hidden").arg(qt(chosen.name()));
}

Symmetry Easel::symmetry() const {
  return symmetryOf(settings_.symmetry, view_.document().startValues().worldSize() * 0.5);
}

std::vector<Record> Easel::withCopies(std::span<const Record> things) const {
  const Symmetry copiers = symmetry();
  std::vector<Record> all;
  for (const Record& thing : things) {
    std::ranges::move(sandtable::withCopies(view_.document().level(), thing, copiers),
                      std::back_inserter(all));
  }
  return all;
}

Keys Easel::place(const QString& what, std::vector<Record> things, Gesture gesture) {
  Document& document = view_.document();
  Keys ids;
  for (Record& thing : things) thing = thing.withKey(ids.emplace_back(document.newThingId()));
  if (!ids.empty()) document.edit(what, withThings(document.level(), std::move(things)), gesture);
  return ids;
}

void Easel::paintGuides(QPainter& painter) const {
  const SymmetryKind kind = settings_.symmetry;
  if (kind == SymmetryKind::None) return;
  const Point centre = view_.document().startValues().worldSize() * 0.5;
  const int spokes = static_cast<int>(symmetry().size()) + 1;
  painter.save();
  painter.setClipRect(boxBetween({}, centre * 2), Qt::IntersectClip);
  QPen pen = screenPen(painter, themeColours().warning, 1.5);
  pen.setStyle(Qt::DashLine);
  painter.setPen(pen);
  for (int spoke = 0; spoke < spokes; ++spoke) {
    const double heading = (kind == SymmetryKind::TopBottom ? 0 : -90) + 360.0 * spoke / spokes;
    painter.drawLine(qt(centre), qt(centre + direction(heading) * lengthOf(centre)));
  }
  painter.restore();
}

void Easel::paintDrafts(QPainter& painter, std::span<const Record> things) const {
  Wardrobe& wardrobe = view_.levelScene().wardrobe();
  const StartValues& values = view_.document().startValues();
  std::optional<Costume> costume;  // Drafts are of one type.
  painter.save();
  for (const Record& thing : things) {
    if (!thing.is(kUnit)) {
      paintZone(painter, thing, values, wardrobe, ZoneDetail::Previewed, false);
      continue;
    }
    if (!costume) costume = wardrobe.costume(values.level().resolvedUnit(thing), values);
    painter.setOpacity(0.7);
    wardrobe.paint(painter, *costume, positionOf(thing), direction(thing.get(kThing.heading)));
  }
  painter.restore();
}

}  // namespace sandtable::editor
