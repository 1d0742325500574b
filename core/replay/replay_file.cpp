#include "core/replay/replay_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "core/formats/native.h"
#include "core/level/error.h"
#include "core/level/validate.h"
#include "core/replay/json_access.h"
#include "core/replay/level_patch.h"

namespace sandtable::replay {
namespace {

constexpr std::string_view kVersionMember = "sandtable_replay";
constexpr std::size_t kDigitsPerCheck = 8;

/// Gives a command's members. It follows the level through the log, since edits are differences.
struct CommandWriter {
  Level level;

  static std::string point(Point at) {
    return fmt::format(R"("x": {}, "y": {})", jsonNumber(at.x), jsonNumber(at.y));
  }
  std::string operator()(const sim::SetLevel& edit) {
    return R"("do": "edit", "change": )" + patchJson(std::exchange(level, edit.level), edit.level);
  }
  std::string operator()(const sim::SetControl& key) const {
    return fmt::format(R"("do": "control", "control": {}, "down": {})", jsonText(key.control),
                       key.down);
  }
  std::string operator()(const sim::SetPointer& pointer) const {
    return R"("do": "pointer", )" + point(pointer.at);
  }
  std::string operator()(const sim::Order& order) const {
    std::vector<std::uint32_t> ids;
    ids.reserve(order.units.size());
    for (const sim::UnitId id : order.units) ids.push_back(static_cast<std::uint32_t>(id));
    return fmt::format(R"("do": "order", "units": [{}], {})", fmt::join(ids, ","), point(order.to));
  }
  std::string operator()(const sim::Build& build) const {
    return fmt::format(R"("do": "build", "offer": {}, {})", jsonText(build.offer), point(build.at));
  }
  std::string operator()(const sim::Restart& /*restart*/) const { return R"("do": "restart")"; }
  std::string operator()(const sim::SkipWaves& skip) const {
    return R"("do": "skip_waves", "to": )" + jsonNumber(skip.toSeconds);
  }
};

/// `level` is the one in play, and follows the edits.
sim::Command readCommand(const FieldTable& table, const JsonNode& node, Level& level) {
  const auto number = [&](std::string_view name) {
    const double value = numberOf(node, name);
    if (std::abs(value) > kLargestAmount) throw Error(name, "out of range");
    return value;
  };
  const auto point = [&] { return Point{number("x"), number("y")}; };
  const std::string& kind = textOf(node, "do");
  if (kind == "edit") {
    level = patched(table, level, memberOf(node, "change", JsonNode::Kind::Object));
    return sim::SetLevel{level};
  }
  if (kind == "control") return sim::SetControl{textOf(node, "control"), flagOf(node, "down")};
  if (kind == "pointer") return sim::SetPointer{point()};
  if (kind == "build") return sim::Build{textOf(node, "offer"), point()};
  if (kind == "restart") return sim::Restart{};
  if (kind == "skip_waves") return sim::SkipWaves{number("to")};
  if (kind != "order") {
    throw Error(
        unknownName("command", kind,
                    Keys{"edit", "control", "pointer", "order", "build", "restart", "skip_waves"}));
  }
  sim::Order order{{}, point()};
  for (const JsonNode& id : itemsOf(node, "units"))
    order.units.push_back(
        static_cast<sim::UnitId>(wholeOf(id, std::numeric_limits<std::uint32_t>::max())));
  return order;
}

void readLog(const FieldTable& table, const JsonNode& root, Replay& replay) {
  Level level = replay.level;
  for (const JsonNode& node : itemsOf(root, "commands")) {
    try {
      const Tick tick = wholeOf(node, "tick", replay.ticks);
      if (!replay.log.empty() && tick < replay.log.back().tick)
        throw Error("its tick is before that of the command above it");
      const Level before = level;
      sim::Command command = readCommand(table, node, level);
      if (!level.sameAs(before)) requireValid(level, &before);
      replay.log.push_back({tick, std::move(command)});
    } catch (const Error& error) {
      throw Error(fmt::format("commands.{}", replay.log.size()), error.what());
    }
  }
}

void readChecks(const JsonNode& root, Replay& replay) {
  for (const JsonNode& line : itemsOf(root, "hashes")) {
    for (std::size_t at = 0; at < line.text.size(); at += kDigitsPerCheck) {
      const std::string_view digits = std::string_view(line.text).substr(at, kDigitsPerCheck);
      replay.checks.push_back(static_cast<std::uint32_t>(parseHash(digits)));
    }
  }
  if (std::ssize(replay.checks) != replay.ticks + 1) {
    throw Error("hashes", fmt::format("there are {}, but {} ticks need {}", replay.checks.size(),
                                      replay.ticks, replay.ticks + 1));
  }
}

Replay readReplay(const FieldTable& table, const JsonNode& root) {
  if (root.member(kVersionMember) == nullptr) throw Error("not a Sandtable replay");
  if (const auto version = wholeOf(root, kVersionMember, kLargestExact); version > kReplayVersion) {
    throw Error(fmt::format(
        "saved in replay version {} by a newer Sandtable; this one reads up to version {}", version,
        kReplayVersion));
  }
  const Keys known{std::string(kVersionMember),
                   "seed",
                   "autopilot",
                   "ticks",
                   "level_file",
                   "level",
                   "commands",
                   "hashes"};
  for (const JsonNode& member : root.children) {
    if (std::ranges::count(known, member.name) == 0)
      throw Error(unknownName("member", member.name, known));
  }
  Replay replay;
  const JsonNode& level = memberOf(root, "level", JsonNode::Kind::Object);
  try {
    replay.level = readNative(table, level);
    requireValid(replay.level);
  } catch (const Error& error) {
    throw Error("level", error.what());
  }
  replay.options.seed = wholeOf(root, "seed", kLargestExact);
  replay.options.autopilot = flagOf(root, "autopilot");
  replay.ticks = wholeOf(root, "ticks", kLongestReplay);
  replay.levelFile = textOf(root, "level_file");
  readLog(table, root, replay);
  readChecks(root, replay);
  return replay;
}

/// Relative, so that a replay moves with its project and does not give away a home folder.
std::string writtenPath(const std::string& levelFile, const std::string& file) {
  if (levelFile.empty() || levelFile.starts_with(kBuiltinPrefix)) return levelFile;
  namespace fs = std::filesystem;
  return fs::absolute(levelFile)
      .lexically_normal()
      .lexically_proximate(fs::absolute(file).lexically_normal().parent_path())
      .generic_string();
}

}  // namespace

void requireSaveable(Tick ticks) {
  if (ticks > kLongestReplay)
    throw Error(fmt::format("a replay may be at most {} seconds long", secondsOf(kLongestReplay)));
}

std::string writeReplay(const Replay& replay, const std::string& file) {
  requireSaveable(replay.ticks);
  std::string out = fmt::format(
      "{{\"{}\": {},\n\"seed\": {},\n\"autopilot\": {},\n\"ticks\": {},\n\"level_file\": {},\n"
      "\"level\": {},\n\"commands\": [",
      kVersionMember, kReplayVersion, replay.options.seed, replay.options.autopilot, replay.ticks,
      jsonText(writtenPath(replay.levelFile, file)), trimmed(writeNative(replay.level)));
  const auto end = std::back_inserter(out);
  CommandWriter writer{replay.level};
  for (const sim::StampedCommand& entry : replay.log) {
    fmt::format_to(end, "{}\n  {{\"tick\": {}, {}}}", &entry == replay.log.data() ? "" : ",",
                   entry.tick, std::visit(writer, entry.command));
  }
  out += "],\n\"hashes\": [\n  \"";
  for (std::size_t tick = 0; tick < replay.checks.size(); ++tick) {
    if (tick > 0 && tick % kTicksPerSecond == 0) out += "\",\n  \"";
    fmt::format_to(end, "{:08x}", replay.checks[tick]);
  }
  return out + "\"]}\n";
}

Replay loadReplay(const FieldTable& table, const Assets& assets, const std::string& file) {
  const std::string text = assets.read(file);
  try {
    Replay replay = readReplay(table, parseJson(text));
    replay.levelFile = assetPath(file, replay.levelFile);
    return replay;
  } catch (const Error& error) {
    throw Error(file, error.what());
  }
}

}  // namespace sandtable::replay
