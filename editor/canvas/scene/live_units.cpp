#include "editor/canvas/scene/live_units.h"

#include <algorithm>

#include "editor/canvas/painting.h"
#include "editor/document/convert.h"

namespace sandtable::editor {
namespace {

/// Sorting by id keeps overlapping sprites from flickering; in a larger crowd nobody sees it.
constexpr std::size_t kMostSortedSprites = 5000;
constexpr std::size_t kMostModeTags = 300;
/// In screen pixels: a smaller unit shows no health bar.
constexpr double kSmallestBarredUnit = 11;

bool hasFormulaSize(const Record& type) {
  return std::ranges::any_of(
      std::array{&kType.width, &kType.height, &kType.radius},
      [&](const NumberField* field) { return !type.get(*field).isConstant(); });
}

Level withVariablesAt(const Level& level, const std::vector<double>& values) {
  std::vector<Record> variables = level.list(kLevel.vars).items();
  for (std::size_t i = 0; i < std::min(variables.size(), values.size()); ++i)
    variables[i] = variables[i].with(kVariable.start, values[i]);
  return Level(level.root().with(kLevel.vars, List(std::move(variables), Keying::Key)));
}

}  // namespace

void LiveUnits::show(std::shared_ptr<const sim::Frame> frame, double fraction) {
  frame_ = std::move(frame);
  fraction_ = frame_ && frame_->outcome == sim::Outcome::None ? static_cast<float>(fraction) : 1;
  tickFraction_ = fraction;
  if (frame_) dress();
}

void LiveUnits::select(std::vector<sim::UnitId> units) {
  selected_ = std::move(units);
  std::ranges::sort(selected_);
}

double LiveUnits::seconds() const {
  return std::max(0.0, frame_->seconds - (1.0 - fraction_) / kTicksPerSecond);
}

double LiveUnits::ticks() const { return static_cast<double>(frame_->tick) - 1 + tickFraction_; }

void LiveUnits::dress() {
  if (dressedBreeds_ == frame_->breeds && edition_ == wardrobe_.edition() &&
      (!dressedVariables_ || *dressedVariables_ == frame_->variables))
    return;
  dressedBreeds_ = frame_->breeds;
  edition_ = wardrobe_.edition();
  dressedVariables_.reset();
  if (std::ranges::any_of(*frame_->breeds, hasFormulaSize)) dressedVariables_ = frame_->variables;
  values_ = StartValues(withVariablesAt(frame_->level, frame_->variables));
  costumes_.clear();
  recent_.assign(frame_->breeds->size(), {});
}

const Costume& LiveUnits::findCostume(const sim::Sprite& sprite, std::uint32_t variant) {
  const auto [found, isNew] = costumes_.try_emplace(std::uint64_t{sprite.breed} << 16U | variant);
  if (isNew) {
    found->second = wardrobe_.costume(typeOf(sprite), values_, sprite.lookChanges, sprite.team);
    reach_ = std::max<double>(reach_, found->second.reach);
  }
  recent_[sprite.breed] = {variant, &found->second};
  return found->second;
}

inline const Costume& LiveUnits::costumeOf(const sim::Sprite& sprite) {
  const std::uint32_t variant = std::uint32_t{sprite.team} << 8U | sprite.lookChanges;
  const Recent& recent = recent_[sprite.breed];
  return recent.variant == variant ? *recent.costume : findCostume(sprite, variant);
}

Point LiveUnits::placeOf(const sim::Sprite& sprite) const {
  return {sprite.lastX + (sprite.x - sprite.lastX) * fraction_,
          sprite.lastY + (sprite.y - sprite.lastY) * fraction_};
}

Point LiveUnits::placeOfUnitAt(Point position) const {
  if (frame_->sprites.size() > kMostSortedSprites) return position;
  const auto found = std::ranges::find_if(frame_->sprites, [&](const sim::Sprite& sprite) {
    return sprite.id != sim::UnitId::None && Point{sprite.x, sprite.y} == position;
  });
  return found == frame_->sprites.end() ? position : placeOf(*found);
}

void LiveUnits::addSprites(DrawList& list, const QRectF& area, double zoom) {
  dress();
  std::span<const sim::Sprite> sprites = frame_->sprites;
  std::vector<sim::Sprite> sorted;
  if (sprites.size() <= kMostSortedSprites) {
    sorted.assign(sprites.begin(), sprites.end());
    std::ranges::stable_sort(sorted, {}, &sim::Sprite::id);
    sprites = sorted;
  }
  const auto centreX = static_cast<float>(area.center().x());
  const auto centreY = static_cast<float>(area.center().y());
  const auto halfWidth = static_cast<float>(area.width() / 2);
  const auto halfHeight = static_cast<float>(area.height() / 2);
  const double smallestBarred = kSmallestBarredUnit / zoom;
  const double now = seconds();
  const float fraction = fraction_;
  const bool anySelected = !selected_.empty();

  for (const sim::Sprite& sprite : sprites) {
    const Costume& costume = costumeOf(sprite);
    const float x = sprite.lastX + (sprite.x - sprite.lastX) * fraction;
    const float y = sprite.lastY + (sprite.y - sprite.lastY) * fraction;
    if (std::abs(x - centreX) > halfWidth + costume.reach ||
        std::abs(y - centreY) > halfHeight + costume.reach)
      continue;
    if (anySelected && std::ranges::binary_search(selected_, sprite.id))
      list.add(DrawList::kMarkOrder, {x, y, 1, 0, costume.ring});
    if (costume.invisible) continue;
    if (costume.blink > 0 && static_cast<std::int64_t>(now / costume.blink) % 2 != 0) continue;

    std::uint32_t frame = 0;
    if (costume.frames > 1) {
      // Counting from its id keeps a crowd from walking in step.
      const auto step = static_cast<std::uint64_t>(now * costume.frameRate);
      frame = (step + static_cast<std::uint32_t>(sprite.id)) % costume.frames;
    }
    if (costume.base != ArtId::None) list.add(costume.order, {x, y, 1, 0, costume.base});
    list.add(costume.order, {x, y, costume.turns ? sprite.facingX : 1,
                             costume.turns ? sprite.facingY : 0, costume.body, frame});
    if (costume.size.width() >= smallestBarred && costume.healthBar != ArtId::None &&
        (costume.barAtFullHealth || sprite.health < 1)) {
      const auto steps = static_cast<float>(wardrobe_.art(costume.healthBar).frames() - 1);
      const float filled = std::ceil(std::clamp(sprite.health, 0.0F, 1.0F) * steps);
      list.add(DrawList::kMarkOrder, {x, y - costume.barAbove, 1, 0, costume.healthBar,
                                      static_cast<std::uint32_t>(filled)});
    }
  }
}

void LiveUnits::paintCollisionShapes(QPainter& painter, const QRectF& area) {
  const QRectF near = grown(area, reach_);
  std::size_t painted = 0;
  for (const sim::Sprite& sprite : frame_->sprites) {
    if (!near.contains(sprite.x, sprite.y)) continue;
    if (++painted > kMostSortedSprites) return;
    painter.drawPath(costumeOf(sprite).shape.translated(qt(placeOf(sprite))));
  }
}

void LiveUnits::paintModes(QPainter& painter, const QRectF& area) {
  std::size_t painted = 0;
  for (const sim::Sprite& sprite : frame_->sprites) {
    if (sprite.id == sim::UnitId::None || !area.contains(sprite.x, sprite.y)) continue;
    const List& modes = typeOf(sprite).get(kType.modes);
    if (modes.size() < 2 || sprite.mode >= modes.size()) continue;
    if (++painted > kMostModeTags) return;
    const QPointF below = qt(placeOf(sprite)) + QPointF(0, costumeOf(sprite).size.height() / 2);
    paintTag(painter, below, -11, qt(modes[sprite.mode].name()),
             QColor::fromHsv(sprite.mode * 67 % 360, 90, 255));
  }
}

std::vector<sim::Sprite> LiveUnits::at(Point point, double zoom) {
  dress();
  const double slack = 4 / zoom;
  std::vector<sim::Sprite> hits = in(grown({qt(point), qt(point)}, reach_ + slack));
  std::erase_if(hits, [&](const sim::Sprite& sprite) {
    return !costumeOf(sprite).covers(point - placeOf(sprite), {sprite.facingX, sprite.facingY},
                                     slack);
  });
  std::ranges::sort(hits, {}, [&](const sim::Sprite& sprite) {
    return std::tuple(typeOf(sprite).get(kType.role), -costumeOf(sprite).order,
                      -static_cast<std::int64_t>(sprite.id));
  });
  return hits;
}

std::vector<sim::Sprite> LiveUnits::in(const QRectF& area) const {
  std::vector<sim::Sprite> inside;
  for (const sim::Sprite& sprite : frame_->sprites) {
    if (sprite.id != sim::UnitId::None && area.contains(qt(placeOf(sprite))))
      inside.push_back(sprite);
  }
  std::ranges::sort(inside, {}, &sim::Sprite::id);
  return inside;
}

}  // namespace sandtable::editor
