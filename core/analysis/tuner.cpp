#include "core/analysis/tuner.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/analysis/report.h"
#include "core/level/error.h"

namespace sandtable::analysis {
namespace {

constexpr int kFinestScan = 8;
constexpr int kUsualTrials = 12;
/// A result this near the goal, as a share of it, meets it even where there is no noise.
constexpr double kCloseEnough = 0.02;

double reachOf(const Estimate& estimate) {
  return estimate.hasInterval() ? (estimate.high - estimate.low) / 2 : 0;
}

class Tuner {
 public:
  Tuner(const Level& level, const Axis& axis, const Goal& goal, const RunSettings& settings,
        Progress& progress)
      : level_(level),
        axis_(axis),
        goal_(goal),
        settings_(settings),
        progress_(progress),
        low_(std::min(axis.from, axis.to)),
        high_(std::max(axis.from, axis.to)),
        whole_(axis.fieldIn(level).whole),
        figure_(figureIndex(figureNames(level), goal.figure)) {
    progress_.expect(static_cast<double>(kUsualTrials * settings_.runs));
  }

  Tuning run() {
    // The ends first, then ever finer, since a figure may rise and fall again between them.
    for (int parts = 1; parts <= kFinestScan && !bracket(); parts *= 2) {
      for (int part = 0; part <= parts; ++part) attempt(low_ + (high_ - low_) * part / parts);
    }
    while (bracket() && !settled()) {
      const std::size_t at = *bracket();
      if (!attempt((trials_[at].value + trials_[at + 1].value) / 2)) break;
    }
    return confirm();
  }

 private:
  [[nodiscard]] double miss(const Trial& trial) const { return trial.result.mean - goal_.value; }

  [[nodiscard]] const Trial& nearest() const {
    return *std::ranges::min_element(trials_, {},
                                     [&](const Trial& trial) { return std::abs(miss(trial)); });
  }

  /// The first trial that, with the next, has the goal between them.
  [[nodiscard]] std::optional<std::size_t> bracket() const {
    for (std::size_t at = 0; at + 1 < trials_.size(); ++at) {
      if (miss(trials_[at]) * miss(trials_[at + 1]) <= 0) return at;
    }
    return std::nullopt;
  }

  /// Going on would only chase the noise of these seeds.
  [[nodiscard]] bool settled() const {
    return std::abs(miss(nearest())) <= reachOf(nearest().result) / 4;
  }

  /// To whole numbers, or to about a thousandth of the range, in decimals that read well.
  [[nodiscard]] double rounded(double value) const {
    if (value <= low_ || value >= high_) return std::clamp(value, low_, high_);
    const int decimals = 3 - static_cast<int>(std::floor(std::log10(high_ - low_)));
    const std::string text = fmt::format("{:.{}f}", value, whole_ ? 0 : std::max(decimals, 0));
    return std::clamp(*parseReal(text), low_, high_);
  }

  Runs play(double value, std::uint64_t seed) {
    if (++played_ > kUsualTrials) progress_.expect(static_cast<double>(settings_.runs));
    RunSettings settings = settings_;
    settings.seed = seed;
    return runSeeds(axis_.applied(level_, value), settings, progress_,
                    axis_.name + "=" + realText(value));
  }

  /// False if the value, once rounded, has been tried.
  bool attempt(double wanted) {
    const double value = rounded(wanted);
    const auto place = std::ranges::lower_bound(trials_, value, {}, &Trial::value);
    if (place != trials_.end() && place->value == value) return false;
    const Estimate result = estimateOf(play(value, settings_.seed), figure_);
    if (!std::isfinite(result.mean))
      throw Error(goal_.figure, fmt::format("not a number at {}={}", axis_.name, value));
    trials_.insert(place, {value, result});
    return true;
  }

  Tuning confirm() {
    const Trial best = nearest();
    Runs runs = play(best.value, settings_.seed + settings_.runs);
    const Estimate confirmed = estimateOf(runs, figure_);
    const auto [least, most] =
        std::ranges::minmax(trials_, {}, [](const Trial& trial) { return trial.result.mean; });
    const double scale =
        goal_.value != 0 ? std::abs(goal_.value) : most.result.mean - least.result.mean;
    const double close = kCloseEnough * scale;
    const auto at = bracket();
    // Noise counts only where the goal is known to lie in the range; otherwise few runs would make
    // every goal reachable. Both the search and the confirmation have noise, hence twice the reach.
    const bool found = std::abs(miss(best)) <= std::max(close, at ? reachOf(best.result) : 0);
    const bool reached =
        found && std::abs(confirmed.mean - goal_.value) <= std::max(close, 2 * reachOf(confirmed));

    std::string verdict;
    if (found) {
      verdict = fmt::format("{} = {} gives {} = {} on {} fresh seed{}{}.", axis_.name, best.value,
                            goal_.figure, estimateText(confirmed), runs.size(),
                            runs.size() == 1 ? "" : "s",
                            reached ? "" : ", which misses the goal; try more runs");
    } else if (at) {
      verdict = fmt::format(
          "The goal cannot be reached: {} jumps from {} to {} as {} goes from {} to {}.",
          goal_.figure, figureText(trials_[*at].result.mean),
          figureText(trials_[*at + 1].result.mean), axis_.name, trials_[*at].value,
          trials_[*at + 1].value);
    } else {
      verdict = fmt::format(
          "The goal cannot be reached in {}..{}: {} stays between {} and {}, and is nearest at {}.",
          low_, high_, goal_.figure, figureText(least.result.mean), figureText(most.result.mean),
          best.value);
    }
    return {best.value, reached, std::move(verdict), trials_, confirmed, std::move(runs)};
  }

  const Level& level_;
  const Axis& axis_;
  const Goal& goal_;
  const RunSettings& settings_;
  Progress& progress_;
  double low_;
  double high_;
  bool whole_;
  std::size_t figure_;
  int played_ = 0;
  std::vector<Trial> trials_;
};

}  // namespace

Goal Goal::parse(std::string_view text) {
  const std::size_t equals = text.find('=');
  const auto value = parseReal(text.substr(equals + 1));
  if (equals == std::string_view::npos || !value)
    throw Error(fmt::format("expected METRIC=NUMBER, not \"{}\"", text));
  return {std::string(trimmed(text.substr(0, equals))), *value};
}

Tuning tune(const Level& level, const Axis& axis, const Goal& goal, const RunSettings& settings,
            Progress& progress) {
  return Tuner(level, axis, goal, settings, progress).run();
}

}  // namespace sandtable::analysis
