#include "core/sim/behaviours/plug_in.h"

namespace sandtable::sim {

struct PathTargetFields : Schema {
  using Schema::Schema;
  ReferenceField path{this, "path", "Path",
                      "For units that got none from their spawner or placement.",
                      maybeOneOf(Collection::Things, "path")};
};
constexpr PathTargetFields kPathTarget{
    "path", "Next node of its path",
    "Each node in turn. It has arrived at the last; a closed path never ends."};

class PathTarget final : public TargetWay {
 public:
  static constexpr const Schema* kFields = &kPathTarget;
  PathTarget(const Record& record, Compiler& compiler)
      : path_(compiler.place(record, kPathTarget.path)) {}

  void choose(Batch& batch) const override {
    batch.aimAtNothing();
    for (int k = 0; k < batch.count; ++k) {
      const Outline* path = pathOf(batch, k);
      if (path == nullptr) continue;
      const Points& nodes = path->nodes();
      std::uint32_t& node = batch.details(k).node;
      node = std::min(node, static_cast<std::uint32_t>(nodes.size() - 1));
      // Units that keep apart cannot all stand on a node, so near is enough.
      const double near =
          std::max<double>(batch.step[k], 1) + batch.game.numbers[batch.breed->separation];
      for (std::size_t passed = 0;
           passed < nodes.size() && lengthOf(nodes[node] - batch.start(k)) <= near; ++passed) {
        if (!advance(*path, node)) break;
      }
      batch.aimAt(k, nodes[node], 0);
    }
  }

  /// A node inside an obstacle is passed once the unit is as near as it can get.
  void review(Batch& batch) const override {
    for (int k = 0; k < batch.count; ++k) {
      if (batch.arrived[k] != 0 && advance(*pathOf(batch, k), batch.details(k).node))
        batch.arrived[k] = 0;
    }
  }

  [[nodiscard]] Points goals(const Game& game, Point /*from*/, PlaceId path) const override {
    const PlaceId id = path != PlaceId::None ? path : path_;
    return id == PlaceId::None ? Points() : game.tables->places[id].outline.nodes();
  }

 private:
  [[nodiscard]] const Outline* pathOf(const Batch& batch, int k) const {
    const PlaceId own = batch.details(k).path;
    const PlaceId id = own != PlaceId::None ? own : path_;
    const Outline* path = id == PlaceId::None ? nullptr : &batch.game.tables->places[id].outline;
    return path != nullptr && !path->nodes().empty() ? path : nullptr;
  }

  static bool advance(const Outline& path, std::uint32_t& node) {
    const bool last = node + 1 == path.nodes().size();
    if (last && !path.closed()) return false;
    node = last ? 0 : node + 1;
    return true;
  }

  PlaceId path_;
};

template Kind kindOf<PathTarget>();

}  // namespace sandtable::sim
