#pragma once

#include <QPainterPath>
#include <functional>
#include <memory>
#include <unordered_map>

#include "core/level/start_values.h"
#include "editor/canvas/sprites/art.h"
#include "editor/canvas/sprites/draw_list.h"

namespace sandtable::editor {

class Pictures;
struct PictureSheet;

/// How one type looks, for one team and one set of look changes.
struct Costume {
  ArtId base = ArtId::None;
  ArtId body = ArtId::None;
  ArtId healthBar = ArtId::None;
  ArtId outline = ArtId::None;  ///< Marks a selected placed unit.
  ArtId ring = ArtId::None;     ///< Marks a selected live one.
  std::uint32_t frames = 1;
  float frameRate = 0;  ///< 0 where the frames are variants, one to a unit.
  float blink = 0;
  float barAbove = 0;  ///< From the unit's centre up to its health bar's.
  float reach = 0;     ///< Nothing of it is drawn farther than this from its centre.
  int order = 0;
  bool turns = false;
  bool barAtFullHealth = false;
  bool invisible = false;  ///< Its body is a stand-in, for editing only.
  QSizeF size;
  QPainterPath shape;  ///< What collides.

  /// Whether a point, given from the unit's centre, is on its box grown by `slack`.
  [[nodiscard]] bool covers(Point offset, Point facing, double slack) const;
};

/// Turns types into costumes. Equal looks share their art, which outlives edits to the level, so
/// that tuning a stat paints nothing again.
class Wardrobe {
 public:
  explicit Wardrobe(Pictures& pictures);

  /// Call after each edit. Asset paths are relative to `file`.
  void noteEdit(const std::string& file);
  /// Call after a picture has changed on disk.
  void forgetArt();

  /// `type` is resolved. `team` is into the level's teams; by default it is the type's own.
  [[nodiscard]] Costume costume(const Record& type, const StartValues& values,
                                std::uint8_t lookChanges = 0, std::optional<std::size_t> team = {});
  /// None for an effect without a picture.
  [[nodiscard]] ArtId effectArt(const Record& effect);

  [[nodiscard]] const Art& art(ArtId id) const { return *art_[static_cast<std::size_t>(id)]; }
  [[nodiscard]] std::size_t artCount() const { return art_.size(); }
  /// Changes whenever ids are given out afresh, which makes all older costumes void.
  [[nodiscard]] std::uint32_t edition() const { return edition_; }

  /// Paints one unit directly: for previews, not for crowds.
  void paint(QPainter& painter, const Costume& costume, Point at, Point facing = {1, 0}) const;
  void paintFitted(QPainter& painter, const Costume& costume, const QRectF& box) const;

 private:
  ArtId share(const std::string& key, const std::function<std::unique_ptr<Art>()>& make);
  ArtId picture(const PictureSheet& sheet);
  /// At the picture's own size.
  [[nodiscard]] PictureSheet sheetOf(std::string_view written, QRect crop, int frames) const;
  void dressInPicture(Costume& costume, const Record& look, std::optional<Colour> tint);
  void dressInDrawing(Costume& costume, const Record& look, std::optional<Colour> tint);

  Pictures& pictures_;
  std::string file_;
  std::vector<std::unique_ptr<Art>> art_;
  std::unordered_map<std::string, ArtId> known_;
  std::size_t artAtLastEdit_ = 0;
  std::size_t artAddedByEdits_ = 0;
  std::uint32_t edition_ = 0;
};

}  // namespace sandtable::editor
