#include "core/sim/spatial/kd_tree.h"

#include <bit>

namespace sandtable::sim {
namespace {

constexpr std::size_t kLeafSize = 16;

float squaredToBox(const Box& box, float x, float y) {
  const float dx = std::max({box.left - x, x - box.right, 0.0F});
  const float dy = std::max({box.top - y, y - box.bottom, 0.0F});
  return dx * dx + dy * dy;
}

}  // namespace

void KdTree::build() {
  nodes_.resize(2 * std::bit_ceil(entries.size() / kLeafSize + 1));
  build(0, 0, entries.size());
}

void KdTree::build(std::size_t node, std::size_t first, std::size_t end) {
  const std::span own = std::span(entries).subspan(first, end - first);
  Node made{{}, Nearest().id};
  Box& box = made.bounds;
  for (const Entry& entry : own) {
    box = {std::min(box.left, entry.x), std::min(box.top, entry.y), std::max(box.right, entry.x),
           std::max(box.bottom, entry.y)};
    made.lowestId = std::min(made.lowestId, entry.id);
  }
  nodes_[node] = made;
  if (own.size() <= kLeafSize) return;
  const std::size_t half = own.size() / 2;
  const auto middle = own.begin() + static_cast<std::ptrdiff_t>(half);
  std::ranges::nth_element(own, middle, {},
                           box.right - box.left > box.bottom - box.top ? &Entry::x : &Entry::y);
  build(2 * node + 1, first, first + half);
  build(2 * node + 2, first + half, end);
}

void KdTree::search(std::size_t node, std::size_t first, std::size_t end, float x, float y,
                    UnitId excluded, Nearest& nearest) const {
  if (end - first <= kLeafSize) {
    for (const Entry& entry : std::span(entries).subspan(first, end - first)) {
      const float dx = entry.x - x;
      const float dy = entry.y - y;
      const float squared = dx * dx + dy * dy;
      if (nearest.losesTo(squared, entry.id) && entry.id != excluded)
        nearest = {squared, entry.id, entry.point};
    }
    return;
  }
  const std::array<std::size_t, 3> cuts{first, first + (end - first) / 2, end};
  const Node* children = &nodes_[2 * node + 1];
  const std::array gaps{squaredToBox(children[0].bounds, x, y),
                        squaredToBox(children[1].bounds, x, y)};
  const std::size_t nearer =
      Nearest{gaps[0], children[0].lowestId}.losesTo(gaps[1], children[1].lowestId) ? 1 : 0;
  for (const std::size_t side : {nearer, 1 - nearer}) {
    if (nearest.losesTo(gaps[side], children[side].lowestId)) {
      search(2 * node + 1 + side, cuts[side], cuts[side + 1], x, y, excluded, nearest);
    }
  }
}

}  // namespace sandtable::sim
