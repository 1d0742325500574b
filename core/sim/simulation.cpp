#include "core/sim/simulation.h"

#include "core/sim/reports/reports.h"
#include "core/sim/systems/fates.h"
#include "core/sim/systems/live_edit.h"
#include "core/sim/systems/player.h"
#include "core/sim/systems/pools.h"
#include "core/sim/systems/spawners.h"
#include "core/sim/systems/tick.h"

namespace sandtable::sim {
namespace {

struct CommandRunner {
  Game& game;

  void operator()(const SetLevel& edit) const {
    adopt(game, compile(edit.level, game.tables.get()));
  }
  void operator()(const SetControl& change) const {
    Input& input = game.world.input;
    const std::uint64_t bit =
        Input::bit(idIn<ControlId>(game.tables->level.list(kLevel.controls), change.control));
    if (change.down) input.pressed |= bit & ~input.held;
    input.held = change.down ? input.held | bit : input.held & ~bit;
  }
  void operator()(const SetPointer& pointer) const {
    game.world.input.pointer = {withinLimits(pointer.at.x), withinLimits(pointer.at.y)};
    game.world.input.hasPointer = true;
  }
  void operator()(const Order& order) const { giveOrder(game, order.units, order.to); }
  void operator()(const Build& purchase) const {
    const auto offer = idIn<OfferId>(game.tables->level.list(kLevel.offers), purchase.offer);
    if (offer == OfferId::None) return;
    build(game, offer, purchase.at);
    admitSpawns(game);
  }
  void operator()(Restart /*restart*/) const { beginGame(game, scrambled(game.world.firstSeed)); }
  void operator()(SkipWaves skip) const {
    skipWaves(game, skip.toSeconds);
    mourn(game);
    admitSpawns(game);
  }
};

}  // namespace

Simulation::Simulation(const Level& level, const Options& options)
    : game_(std::make_unique<Game>(options.threads)) {
  game_->world.firstSeed = options.seed;
  game_->world.autopilot = options.autopilot;
  game_->bind(compile(level));
  CommandRunner{*game_}(Restart{});
}

Simulation::Simulation(const Snapshot& snapshot, int threads)
    : game_(std::make_unique<Game>(threads)) {
  restore(snapshot);
}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::apply(const Command& command) {
  std::visit(CommandRunner{*game_}, command);
  game_->refresh();
  log_.push_back({tick(), command});
}

void Simulation::step() {
  if (fault().empty()) runTick(*game_);
}

const Level& Simulation::level() const { return game_->tables->level; }
Tick Simulation::tick() const { return game_->world.tick; }
Outcome Simulation::outcome() const { return game_->world.outcome; }
const std::string& Simulation::fault() const { return game_->world.fault; }
std::uint64_t Simulation::hash() const { return hashOf(*game_); }
double Simulation::evaluate(const std::string& formula) const {
  return game_->numbers.peek(*game_, formula);
}
std::vector<Metric> Simulation::metrics() const { return metricsOf(*game_); }
std::vector<double> Simulation::metricValues() const { return metricValuesOf(*game_); }
Frame Simulation::frame(const FrameRequest& request) const { return captureFrame(*game_, request); }
void Simulation::listen(EventKinds kinds) { game_->listening = kinds; }
std::vector<Event> Simulation::takeEvents() { return std::exchange(game_->events, {}); }

void Simulation::resetMetrics() {
  Tallies& tallies = game_->world.tallies;
  tallies.ticks = 0;
  std::ranges::fill(tallies.types, TypeTally());
  std::ranges::fill(tallies.pools, PoolTally());
  std::ranges::fill(tallies.powerTicks, 0.0);
}

Snapshot Simulation::snapshot() const {
  const World& world = game_->world;
  std::size_t bytes = sizeof(World) + world.units.bytes() +
                      world.units.bands.size() * sizeof(Band) +
                      world.types.size() * (sizeof(TypeCount) + sizeof(TypeTally)) +
                      world.spawners.size() * sizeof(SpawnerState);
  world.eachShots([&](SalvoId /*salvo*/, const Shots& shots) {
    Shots::eachColumn(
        [&](const auto& column) { bytes += sizeof column + std::span(column).size_bytes(); },
        shots);
  });
  return {tick(), log_.size(), bytes, game_->tables, std::make_shared<const World>(world)};
}

void Simulation::restore(const Snapshot& snapshot) {
  game_->world = *snapshot.world;
  game_->events.clear();
  game_->bind(snapshot.tables);
  game_->refresh();
  log_.resize(std::min(log_.size(), snapshot.commands));
}

}  // namespace sandtable::sim
