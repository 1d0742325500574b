#include "editor/canvas/sprites/wardrobe.h"

#include <fmt/format.h>

#include <QPainter>
#include <cmath>

#include "core/level/assets.h"
#include "editor/canvas/map/pictures.h"
#include "editor/canvas/painting.h"
#include "editor/canvas/sprites/figures.h"
#include "editor/document/convert.h"
#include "editor/theme/theme.h"

namespace sandtable::editor {
namespace {

/// Dragging a size leaves unused art behind at each step.
constexpr std::size_t kMostSpareArt = 512;

Record lookOf(const Record& type, std::uint8_t lookChanges) {
  Record look = type.get(kType.look) ? type.get(kType.look) : Record(kLook);
  unsigned bits = lookChanges;
  for (const Record& change : type.get(kType.lookChanges)) {
    if (bits == 0) break;
    if ((bits & 1U) != 0) {
      for (const Assignment& set : change.assignments()) {
        if (const Field* field = kLook.find(set.field->key)) look = look.with(*field, set.value);
      }
    }
    bits >>= 1U;
  }
  return look;
}

/// A look that gives only one side keeps its proportions.
QSizeF sizeOf(const Record& look, QSizeF natural) {
  const double width = std::clamp(look.get(kLook.width), 0.0, kLook.width.max);
  const double height = std::clamp(look.get(kLook.height), 0.0, kLook.height.max);
  if (width > 0 && height > 0) return {width, height};
  if (width > 0)
    return natural.isEmpty() ? QSizeF(width, width) : natural * (width / natural.width());
  if (height > 0)
    return natural.isEmpty() ? QSizeF(height, height) : natural * (height / natural.height());
  return natural;
}

std::string tintKey(std::optional<Colour> tint) { return tint ? colourText(*tint) : "plain"; }

std::string sizeKey(QSizeF size) { return fmt::format("{} {}", size.width(), size.height()); }

}  // namespace

bool Costume::covers(Point offset, Point facing, double slack) const {
  if (turns) offset = rotated(offset, {facing.x, -facing.y});
  return std::abs(offset.x) <= size.width() / 2 + slack &&
         std::abs(offset.y) <= size.height() / 2 + slack;
}

Wardrobe::Wardrobe(Pictures& pictures) : pictures_(pictures) { forgetArt(); }

void Wardrobe::noteEdit(const std::string& file) {
  if (std::exchange(file_, file) != file) forgetArt();
  if (artAtLastEdit_ > 1) artAddedByEdits_ += art_.size() - artAtLastEdit_;
  artAtLastEdit_ = art_.size();
  if (artAddedByEdits_ > kMostSpareArt) forgetArt();
}

void Wardrobe::forgetArt() {
  known_.clear();
  art_.clear();
  art_.emplace_back();  // ArtId::None
  artAtLastEdit_ = artAddedByEdits_ = 0;
  ++edition_;
}

ArtId Wardrobe::share(const std::string& key, const std::function<std::unique_ptr<Art>()>& make) {
  const auto [found, isNew] = known_.try_emplace(key, static_cast<ArtId>(art_.size()));
  if (isNew) art_.push_back(make());
  return found->second;
}

PictureSheet Wardrobe::sheetOf(std::string_view written, QRect crop, int frames) const {
  constexpr QSizeF kMissingPictureSize(32, 32);
  PictureSheet sheet;
  sheet.path = assetPath(file_, written);
  sheet.crop = crop;
  sheet.size = crop.isNull() ? pictures_.size(sheet.path) : crop.size();
  if (sheet.size.isEmpty()) {
    sheet.size = kMissingPictureSize;
  } else {
    sheet.frames = static_cast<std::uint32_t>(std::clamp(frames, 1, 1024));
    sheet.size.rwidth() /= sheet.frames;
  }
  return sheet;
}

ArtId Wardrobe::picture(const PictureSheet& sheet) {
  const QRect& crop = sheet.crop;
  return share(fmt::format("picture {} {} {} {} {} {} {} {} {} {}", crop.x(), crop.y(),
                           crop.width(), crop.height(), sheet.frames, sizeKey(sheet.size),
                           tintKey(sheet.tint), sheet.flipX, sheet.flipY, sheet.path),
               [&] { return makePicture(pictures_, sheet); });
}

void Wardrobe::dressInPicture(Costume& costume, const Record& look, std::optional<Colour> tint) {
  PictureSheet sheet =
      sheetOf(look.text(kLook.picture), cropOf(look, kLook.crop), look.getInt(kLook.frames));
  costume.size = sizeOf(look, sheet.size);
  const double scale = costume.size.width() / sheet.size.width();
  sheet.size = costume.size;
  sheet.tint = tint;
  sheet.flipX = look.get(kLook.flipX);
  sheet.flipY = look.get(kLook.flipY);
  costume.body = picture(sheet);
  costume.frameRate = static_cast<float>(look.get(kLook.frameRate));
  if (costume.frameRate > 0) costume.frames = sheet.frames;
  if (look.text(kLook.base).empty()) return;
  PictureSheet base = sheetOf(look.text(kLook.base), {}, 1);
  base.size *= scale;
  base.tint = tint;
  costume.base = picture(base);
  costume.size = costume.size.expandedTo(base.size);
}

void Wardrobe::dressInDrawing(Costume& costume, const Record& look, std::optional<Colour> tint) {
  const Figure figure = look.get(kLook.figure);
  const Points& corners = look.get(kLook.points);
  const QPainterPath path =
      figure == Figure::Polygon && corners.size() > 1 ? pathThrough(corners, true) : costume.shape;
  costume.size = sizeOf(look, centredSize(path.boundingRect()));
  costume.invisible = figure == Figure::None;
  if (costume.invisible) {
    costume.body = share("unseen " + sizeKey(costume.size),
                         [&] { return makeOutline(costume.size, QColor(200, 205, 215, 110)); });
    return;
  }
  std::string key = fmt::format(
      "drawing {} {} {} {} {} {} {} {} {}", look.text(kLook.figure), sizeKey(costume.size),
      tintKey(tint), look.text(kLook.fill), look.text(kLook.outline), look.get(kLook.lineWidth),
      look.get(kLook.fewestCorners), look.get(kLook.mostCorners), look.get(kLook.roughness));
  for (int i = 0; i < path.elementCount(); ++i)
    key += fmt::format(" {} {}", path.elementAt(i).x, path.elementAt(i).y);
  costume.body = share(key, [&] { return makeDrawing(look, costume.size, path, tint); });
  costume.frames = art(costume.body).frames();
}

Costume Wardrobe::costume(const Record& type, const StartValues& values, std::uint8_t lookChanges,
                          std::optional<std::size_t> team) {
  const Record look = lookOf(type, lookChanges);
  const List& teams = values.level().list(kLevel.teams);
  if (!team) team = teams.indexOf(type.text(kType.team));
  std::optional<Colour> tint;
  if (look.get(kLook.teamTint) && team && *team < teams.size())
    tint = teams[*team].get(kTeam.colour);

  Costume costume;
  costume.shape = collisionShape(type, values);
  const Figure figure = look.get(kLook.figure);
  if (figure == Figure::Picture) {
    dressInPicture(costume, look, tint);
  } else {
    dressInDrawing(costume, look, tint);
  }
  // A collision shape never turns, and turning a circle would only cost time.
  const bool round = figure == Figure::Circle && costume.size.width() == costume.size.height();
  costume.turns = look.get(kLook.turns) && figure != Figure::Shape && !round;
  costume.blink = static_cast<float>(look.get(kLook.blink));
  costume.order = static_cast<int>(
      std::clamp(type.get(kType.drawOrder), kType.drawOrder.min, kType.drawOrder.max));

  const QColor accent = themeColours().accent;
  costume.outline = share(fmt::format("outline {} {}", sizeKey(costume.size), accent.rgb()),
                          [&] { return makeOutline(costume.size, accent); });
  const double side = std::max(costume.size.width(), costume.size.height());
  costume.ring =
      share(fmt::format("ring {}", side), [&] { return makeRing(side / 2 + 8, Qt::white); });
  const QSizeF extent = art(costume.body).size().expandedTo(costume.size);
  costume.reach = static_cast<float>(std::hypot(extent.width(), extent.height()) / 2);

  const HealthBar bar = type.get(kType.healthBar);
  if (type.get(kType.role) == Role::Unit && bar != HealthBar::Never && !costume.invisible) {
    const double width = std::min(costume.turns ? 0.8 * side : costume.size.width(), 96.0);
    const QSizeF size(width, std::min(width / 7, 6.0));
    costume.healthBar = share("bar " + sizeKey(size), [&] { return makeHealthBar(size); });
    costume.barAtFullHealth = bar == HealthBar::Always;
    costume.barAbove =
        static_cast<float>(((costume.turns ? side : costume.size.height()) + size.height()) / 2);
    costume.reach += static_cast<float>(size.height());
  }
  return costume;
}

ArtId Wardrobe::effectArt(const Record& effect) {
  if (effect.text(kEffect.picture).empty()) return ArtId::None;
  PictureSheet sheet = sheetOf(effect.text(kEffect.picture), {}, effect.getInt(kEffect.frames));
  sheet.size *= effect.get(kEffect.scale);
  return picture(sheet);
}

void Wardrobe::paint(QPainter& painter, const Costume& costume, Point at, Point facing) const {
  painter.save();
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  painter.translate(qt(at));
  if (costume.base != ArtId::None) art(costume.base).paint(painter, 0);
  if (costume.turns) painter.setTransform(placement({}, qt(facing)), true);
  art(costume.body).paint(painter, 0);
  painter.restore();
}

void Wardrobe::paintFitted(QPainter& painter, const Costume& costume, const QRectF& box) const {
  // A bullet is enlarged, but not to the size of a building.
  constexpr double kLargestScale = 3;
  const QSizeF size = art(costume.body).size().expandedTo(costume.size);
  if (size.isEmpty()) return;
  const double scale =
      std::min({box.width() / size.width(), box.height() / size.height(), kLargestScale});
  painter.save();
  painter.translate(box.center());
  painter.scale(scale, scale);
  paint(painter, costume, {});
  painter.restore();
}

}  // namespace sandtable::editor
