#pragma once

#include <cstdint>
#include <vector>

namespace sandtable::editor {

/// Into a Wardrobe's art.
enum class ArtId : std::uint32_t { None = 0 };

/// One copy of some art in the world.
struct Instance {
  float x = 0;
  float y = 0;
  float facingX = 1;
  float facingY = 0;
  ArtId art = ArtId::None;
  std::uint32_t frame = 0;
};

/// The sprites of one picture, bottom first. Both viewports draw from it.
class DrawList {
 public:
  // Above every draw order that a type can have.
  static constexpr int kEffectOrder = 1001;
  static constexpr int kMarkOrder = 1002;

  DrawList() : layers_(kMarkOrder - kLowestOrder + 1) {}

  /// Keeps its memory for the next picture.
  void clear() {
    for (std::vector<Instance>& layer : layers_) layer.clear();
  }
  /// Drawn above those of a lower order, and above those of the same order that were added before.
  [[gnu::always_inline]] void add(int order, const Instance& instance) {
    layers_[static_cast<std::size_t>(order - kLowestOrder)].push_back(instance);
  }
  [[nodiscard]] const std::vector<std::vector<Instance>>& layers() const { return layers_; }

 private:
  static constexpr int kLowestOrder = -1000;

  std::vector<std::vector<Instance>> layers_;
};

}  // namespace sandtable::editor
