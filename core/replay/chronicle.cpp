#include "core/replay/chronicle.h"

#include <algorithm>
#include <numeric>

namespace sandtable::replay {
namespace {

constexpr std::size_t kMostSamples = 512;

Keys namesIn(const sim::Simulation& game) {
  Keys names;
  for (sim::Metric& metric : game.metrics()) names.push_back(std::move(metric.name));
  for (const Record& pool : game.level().list(kLevel.pools)) {
    names.push_back("pools." + pool.key() + ".live");
    names.push_back("pools." + pool.key() + ".capacity");
  }
  for (const Record& team : game.level().list(kLevel.teams))
    names.push_back("teams." + team.key() + ".power");
  return names;
}

}  // namespace

SampleNames::SampleNames(Keys names) : names_(std::move(names)), sorted_(names_.size()) {
  std::iota(sorted_.begin(), sorted_.end(), 0);
  std::ranges::stable_sort(sorted_, {}, [&](std::size_t i) { return std::string_view(names_[i]); });
}

std::optional<std::size_t> SampleNames::indexOf(std::string_view name) const {
  const auto found = std::ranges::lower_bound(
      sorted_, name, {}, [&](std::size_t i) { return std::string_view(names_[i]); });
  return found != sorted_.end() && names_[*found] == name ? std::optional(*found) : std::nullopt;
}

Sample Sample::of(const sim::Simulation& game, const sim::Frame& frame, const Sample* like) {
  Sample sample{frame.tick, like != nullptr ? like->names : nullptr, game.metricValues(),
                frame.level};
  for (const sim::PoolReport& pool : frame.pools) {
    sample.values.push_back(static_cast<double>(pool.live));
    sample.values.push_back(static_cast<double>(pool.capacity));
  }
  for (const sim::TeamReport& team : frame.teams) sample.values.push_back(team.power);
  if (like != nullptr && like->level && like->level->sameAs(frame.level)) return sample;
  Keys names = namesIn(game);
  if (!sample.names || sample.names->all() != names)
    sample.names = std::make_shared<const SampleNames>(std::move(names));
  return sample;
}

std::optional<double> Sample::value(std::string_view name) const {
  const auto index = names ? names->indexOf(name) : std::nullopt;
  return index ? std::optional(values[*index]) : std::nullopt;
}

bool Chronicle::sample(const sim::Simulation& game) {
  if (game.tick() % spacing_ != 0) return false;
  sim::FrameRequest countsOnly;
  countsOnly.countsOnly = true;
  const Sample* last = samples_.empty() ? nullptr : samples_.back().get();
  samples_.push_back(
      std::make_shared<const Sample>(Sample::of(game, game.frame(countsOnly), last)));
  if (samples_.size() > kMostSamples) {
    spacing_ *= 2;
    std::erase_if(samples_, [&](const auto& kept) { return kept->tick % spacing_ != 0; });
  }
  return true;
}

bool Chronicle::mark(Mark mark) {
  const Tick recent = mark.tick - std::max<Tick>(kTicksPerSecond, mark.tick / 200);
  for (auto before = marks_.rbegin(); before != marks_.rend() && before->tick > recent; ++before) {
    if (before->kind == mark.kind && before->key == mark.key) return false;
  }
  marks_.push_back(std::move(mark));
  return true;
}

void Chronicle::dropAfter(Tick tick) {
  std::erase_if(samples_, [&](const auto& sample) { return sample->tick > tick; });
  std::erase_if(marks_, [&](const Mark& mark) { return mark.tick > tick; });
  while (spacing_ > kTicksPerSecond / 2 && tick / spacing_ < Tick{kMostSamples / 2}) spacing_ /= 2;
}

Points Chronicle::series(std::string_view name) const {
  Points points;
  const SampleNames* names = nullptr;
  std::optional<std::size_t> index;
  for (const auto& sample : samples_) {
    if (std::exchange(names, sample->names.get()) != sample->names.get())
      index = names->indexOf(name);
    if (index) points.push_back({secondsOf(sample->tick), sample->values[*index]});
  }
  return points;
}

std::optional<Tick> Chronicle::firstOverflow(std::string_view pool) const {
  for (const Mark& mark : marks_) {
    if (mark.kind == MarkKind::Overflow && mark.key == pool) return mark.tick;
  }
  return std::nullopt;
}

}  // namespace sandtable::replay
