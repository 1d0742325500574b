#pragma once

#include "core/replay/playhead.h"

namespace sandtable::replay {

/// The names of a sample's values, in order.
class SampleNames {
 public:
  explicit SampleNames(Keys names);

  [[nodiscard]] const Keys& all() const { return names_; }
  [[nodiscard]] std::optional<std::size_t> indexOf(std::string_view name) const;

 private:
  Keys names_;
  std::vector<std::size_t> sorted_;
};

/// The metrics at one tick, and what is alive then: `pools.P.live`,
/// `pools.P.capacity` and `teams.T.power`.
struct Sample {
  Tick tick = 0;
  std::shared_ptr<const SampleNames> names;
  std::vector<double> values;
  std::optional<Level> level;  ///< Which the names follow from.

  /// `like` lends its names if they are the same.
  static Sample of(const sim::Simulation& game, const sim::Frame& frame, const Sample* like);
  [[nodiscard]] std::optional<double> value(std::string_view name) const;
};

enum class MarkKind : std::uint8_t { Edit, Wave, Overflow, Won, Lost };

struct Mark {
  Tick tick = 0;
  MarkKind kind = MarkKind::Edit;
  std::string key;  ///< The pool's, for an overflow.
};

/// What a branch looked like as it was played, for charts and the timeline. It stays small however
/// long the game: samples thin out, and a mark close after its like is left out.
class Chronicle {
 public:
  /// Takes a sample if one is due, and says whether it did.
  bool sample(const sim::Simulation& game);
  /// Says whether the mark was kept.
  bool mark(Mark mark);
  void dropAfter(Tick tick);

  [[nodiscard]] const std::vector<std::shared_ptr<const Sample>>& samples() const {
    return samples_;
  }
  [[nodiscard]] const std::vector<Mark>& marks() const { return marks_; }
  /// Seconds and value, for each sample that has the name.
  [[nodiscard]] Points series(std::string_view name) const;
  [[nodiscard]] std::optional<Tick> firstOverflow(std::string_view pool) const;

 private:
  std::vector<std::shared_ptr<const Sample>> samples_;
  std::vector<Mark> marks_;
  Tick spacing_ = kTicksPerSecond / 2;
};

}  // namespace sandtable::replay
