#include "core/sim/spatial/flow_fields.h"

#include <algorithm>

namespace sandtable::sim {
namespace {

constexpr std::size_t kFieldBudgetBytes = std::size_t{128} << 20U;
/// A search that has gone on this long may be about to flood the map for a unit that is walled in.
constexpr int kLongSearch = 256;

}  // namespace

std::size_t FlowFields::Field::bytes() const {
  return (pageStart.size() + cost.capacity()) * sizeof(std::uint32_t) + towards.capacity();
}

void FlowFields::reset(const Steps& steps) {
  steps_ = steps;
  pagesAcross_ = steps.ground->columns() / kPageSide + 1;
  fields_.clear();
  bytes_ = 0;
  areas_.clear();
}

inline std::size_t FlowFields::pageOf(int column, int row) const {
  return static_cast<std::size_t>(row) / kPageSide * pagesAcross_ +
         static_cast<std::size_t>(column) / kPageSide;
}

inline std::size_t FlowFields::placeIn(const Field& field, int column, int row) const {
  return field.pageStart[pageOf(column, row)] +
         static_cast<std::size_t>(row) % kPageSide * kPageSide +
         static_cast<std::size_t>(column) % kPageSide;
}

void FlowFields::reach(Field& field, int column, int row, Cost cost, std::size_t towards) const {
  if (std::uint32_t& start = field.pageStart[pageOf(column, row)]; start == 0) {
    start = static_cast<std::uint32_t>(field.cost.size());
    field.cost.resize(start + kPageSide * kPageSide, kUnreached);
    field.towards.resize(field.cost.size());
  }
  const std::size_t place = placeIn(field, column, row);
  field.cost[place] = cost;
  field.towards[place] = static_cast<std::uint8_t>(towards);
  field.frontier.emplace(cost, steps_.ground->cellAt(column, row));
}

void FlowFields::expand(Field& field) const {
  const auto [cost, cell] = field.frontier.top();
  field.frontier.pop();
  const int column = cell % steps_.ground->columns();
  const int row = cell / steps_.ground->columns();
  if (cost != field.cost[placeIn(field, column, row)]) return;
  steps_.eachFrom(column, row, cost, [&](std::size_t side, Cost total) {
    const Neighbour& step = kNeighbours[side];
    if (total < field.cost[placeIn(field, column + step.column, row + step.row)])
      reach(field, column + step.column, row + step.row, total, side ^ 1U);
  });
}

void FlowFields::dropStalest() {
  std::vector<std::pair<std::uint64_t, int>> ages;
  ages.reserve(fields_.size());
  for (const auto& [goal, field] : fields_) ages.emplace_back(field.lastUsed, goal);
  std::ranges::sort(ages, std::greater());
  for (; ages.size() > 1 && bytes_ > kFieldBudgetBytes / 4 * 3; ages.pop_back())
    bytes_ -= fields_.extract(ages.back().second).mapped().bytes();
}

FlowFields::Field& FlowFields::fieldFor(int goal) {
  if (bytes_ > kFieldBudgetBytes && !fields_.contains(goal)) dropStalest();
  Field& field = fields_[goal];
  field.lastUsed = ++uses_;
  if (!field.pageStart.empty()) return field;
  field.pageStart.resize(pageOf(steps_.ground->columns(), steps_.ground->rows()) + 1);
  field.cost.resize(std::size_t{kPageSide} * kPageSide, kUnreached);
  reach(field, goal % steps_.ground->columns(), goal / steps_.ground->columns(), 0, 0);
  bytes_ += field.bytes();
  return field;
}

bool FlowFields::areWalledApart(int cell, int goal) {
  if (steps_.blocked[cell] != 0 || steps_.blocked[goal] != 0) return false;
  areas_.resize(steps_.blocked.size(), Ground::kOutside);
  if (areas_[cell] != Ground::kOutside) return areas_[cell] != areas_[goal];
  areas_[cell] = cell;
  for (std::vector<int> open{cell}; !open.empty();) {
    const int from = open.back();
    open.pop_back();
    // No corner is cut, so the sides join whatever the corners would.
    for (const Neighbour& step : std::span(kNeighbours).first(4)) {
      const int next = steps_.ground->cellAt(from % steps_.ground->columns() + step.column,
                                             from / steps_.ground->columns() + step.row);
      if (next == Ground::kOutside || steps_.blocked[next] != 0 || areas_[next] == cell) continue;
      areas_[next] = cell;
      open.push_back(next);
    }
  }
  return areas_[goal] != cell;
}

int FlowFields::nextCell(int cell, int goal) {
  if (!areas_.empty() && areWalledApart(cell, goal)) return Ground::kOutside;
  Field& field = fieldFor(goal);
  const int column = cell % steps_.ground->columns();
  const int row = cell / steps_.ground->columns();
  const auto costHere = [&] { return field.cost[placeIn(field, column, row)]; };
  bytes_ -= field.bytes();
  for (int steps = 0; !field.frontier.empty() && field.frontier.top().first < costHere(); ++steps) {
    if (steps == kLongSearch && areWalledApart(cell, goal)) break;
    expand(field);
  }
  bytes_ += field.bytes();
  if (costHere() == kUnreached) return Ground::kOutside;
  const Neighbour& step = kNeighbours[field.towards[placeIn(field, column, row)]];
  return cell + step.row * steps_.ground->columns() + step.column;
}

}  // namespace sandtable::sim
