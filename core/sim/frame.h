#pragma once

#include <limits>

#include "core/level/level.h"
#include "core/sim/ids.h"

namespace sandtable::sim {

/// A live unit or shot.
struct Sprite {
  static constexpr std::uint8_t kNoTeam = 255;

  float x = 0;
  float y = 0;
  float lastX = 0;  ///< A tick ago, for interpolation; equal to x after a jump or a wrap.
  float lastY = 0;
  float facingX = 1;  ///< A unit vector.
  float facingY = 0;
  float health = 1;              ///< A share of full health.
  UnitId id = UnitId::None;      ///< None for a shot.
  std::uint32_t breed = 0;       ///< Into Frame::breeds.
  std::uint16_t mode = 0;        ///< Into its type's modes.
  std::uint8_t team = kNoTeam;   ///< Into the level's teams.
  std::uint8_t lookChanges = 0;  ///< Bit i: its type's look change i applies.
};

struct UnitReport {
  UnitId id = UnitId::None;
  std::uint32_t breed = 0;
  std::string thing;  ///< The placed unit or spawner it came from, if any.
  std::string mode;   ///< The mode's key.
  Point position;
  double health = 0;
  double maxHealth = 0;
  double cargo = 0;
  double capacity = 0;
  double range = 0;  ///< Of its longest weapon.
  double sight = 0;  ///< 0 is unlimited.
  UnitId target = UnitId::None;
  std::string targetType;  ///< The type's key.
  std::optional<Point> targetPosition;
  std::string whyNotMoving;  ///< A short phrase; empty while it moves.
  std::string whyNotFiring;  ///< A short phrase; empty while it fires.
};

struct PoolReport {
  std::int64_t live = 0;
  std::int64_t capacity = 0;
  std::int64_t peak = 0;
  std::int64_t refused = 0;
  std::int64_t recycled = 0;
};

struct TeamReport {
  std::int64_t live = 0;
  double power = 0;
};

struct OfferReport {
  double cost = 0;
  bool available = false;  ///< Affordable, with room in the pool and a maker if it needs one.
};

struct HudLine {
  std::size_t item = 0;  ///< Into the level's HUD.
  std::string text;
};

struct BuildSite {
  Point at;  ///< Snapped to the map's tiles.
  bool free = false;
};

struct TargetLink {
  Point from;
  Point to;
};

struct FrameRequest {
  static constexpr double kEverywhere = std::numeric_limits<float>::max();

  /// Sprites whose centres lie outside are left out.
  Point topLeft{-kEverywhere, -kEverywhere};
  Point bottomRight{kEverywhere, kEverywhere};
  std::vector<UnitId> selected;  ///< The first that lives is the HUD's `self`.
  bool targetLinks = false;
  bool countsOnly = false;   ///< Asks for no more than the variables, pools, teams and offers.
  std::string placingOffer;  ///< Asks whether this offer could be built at `placingAt`.
  Point placingAt;
};

/// All that is needed to show one moment. It shares nothing that changes with the simulation.
struct Frame {
  static constexpr std::size_t kMostReports = 1000;

  Level level;  ///< The revision being played.
  /// Resolved types: the level's own, in order, then one for each distinct set of overrides. The
  /// pointer changes only when the level does.
  std::shared_ptr<const std::vector<Record>> breeds;
  Tick tick = 0;
  double seconds = 0;  ///< Of this game: zero after a restart, and still after an ending.
  Outcome outcome = Outcome::None;
  std::string fault;
  std::string nextLevel;  ///< A file, relative to this level's, that a rule has asked to play next.
  Point worldSize;
  std::optional<Point> followed;  ///< Where the unit that the view follows is.

  std::vector<Sprite> sprites;  ///< In no particular order.
  std::vector<UnitReport> selected;
  std::vector<TargetLink> targetLinks;
  std::vector<HudLine> hud;  ///< Those that are shown.
  std::optional<BuildSite> site;

  // These follow the order of the level's lists.
  std::vector<double> variables;
  std::vector<PoolReport> pools;
  std::vector<TeamReport> teams;
  std::vector<OfferReport> offers;
  std::vector<std::vector<std::int64_t>> unitsInMode;  ///< By type, then by mode.
};

}  // namespace sandtable::sim
