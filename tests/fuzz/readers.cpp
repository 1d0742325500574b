#include "tests/fuzz/readers.h"

#include <fstream>
#include <sstream>

#include "core/formats/import.h"
#include "core/formats/native.h"
#include "core/formats/sheet/stat_csv.h"
#include "core/formats/tiled/map_writer.h"
#include "core/formats/tiled/tiled_file.h"
#include "core/level/edits.h"
#include "core/level/error.h"
#include "core/level/validate.h"
#include "core/replay/replay_file.h"
#include "tests/support/extremes.h"

namespace sandtable::fuzz {
namespace {

constexpr int kTicksPlayed = 6;

std::string sourceFile(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(SANDTABLE_SOURCE_DIR "/" + path, std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

std::string sample(const std::string& name) { return sourceFile("tests/fuzz/samples/" + name); }

/// The input under any name that starts with "input", and the files that the samples name. No path
/// in an input reaches the disk.
class InputAssets final : public Assets {
 public:
  explicit InputAssets(std::string_view input = {}) : input_(input) {}

  [[nodiscard]] std::string read(const std::string& path) const override {
    if (path.starts_with("input")) return std::string(input_);
    if (listsWord("sheet.tsx crate.tx", path)) return sample(path);
    throw Error(path, "no such file");
  }
  [[nodiscard]] std::optional<PictureSize> pictureSize(const std::string& path) const override {
    if (!listsWord(".png .svg", extensionOf(path))) return std::nullopt;
    return PictureSize{64, 32};
  }
  [[nodiscard]] Keys exampleNames() const override { return {}; }

 private:
  std::string_view input_;
};

std::vector<Level> examples(const FieldTable& table) {
  std::vector<Level> levels;
  std::istringstream names(sourceFile("resources/examples/order.txt"));
  for (std::string name; names >> name;)
    levels.push_back(readNative(table, sourceFile("resources/examples/" + name + ".sandtable")));
  return levels;
}

template <class Write>
Keys fromExamples(const FieldTable& table, Keys others, Write write) {
  for (const Level& level : examples(table)) others.push_back(write(level));
  return others;
}

/// For what must work once a file has been read: an Error here is a finding too.
template <class Step>
auto surely(Step step) {
  try {
    return step();
  } catch (const Error& error) {
    throw std::logic_error(error.what());
  }
}

void saveAndPlay(const FieldTable& table, const Level& level) {
  surely([&] {
    const std::string saved = writeNative(level);
    if (writeNative(readNative(table, saved)) != saved) throw Error("saving changes the level");
  });
  requireValid(level);
  const Level small = test::withSmallCrowds(level);
  requireValid(small, &level);
  const std::string flaw = surely([&] { return test::flawInPlaying(small, kTicksPlayed); });
  if (!flaw.empty()) throw std::logic_error(flaw);
}

void takeNative(const FieldTable& table, std::string_view bytes) {
  saveAndPlay(table, readNative(table, bytes));
}

Keys nativeSamples(const FieldTable& table) {
  return fromExamples(table, {sourceFile("resources/starters/presets.sandtable")},
                      [](const Level& level) { return writeNative(level); });
}

void takeReplay(const FieldTable& table, std::string_view bytes) {
  replay::Replay read = replay::loadReplay(table, InputAssets(bytes), "input.streplay");
  for (sim::StampedCommand& entry : read.log) {
    if (auto* edit = std::get_if<sim::SetLevel>(&entry.command))
      edit->level = test::withSmallCrowds(edit->level);
  }
  replay::Playhead playhead(test::withSmallCrowds(read.level), read.options);
  while (playhead.tick() < kTicksPlayed && playhead.step(read.log))
    std::ignore = playhead.game().frame();
}

Keys replaySamples(const FieldTable& table) {
  return fromExamples(
      table, {sourceFile("tests/core/replay/version_1.streplay")}, [&](const Level& level) {
        const Record& type = level.types()[0];
        const Level tuned = withSetting(table, level, "types." + type.key() + ".health=7");
        const Level emptier =
            withThings(tuned, {Record(kUnit, "added").with(kUnit.type, type.key())},
                       {level.things()[0].key()});
        replay::Replay made{.level = level, .ticks = 4, .checks = {0, 0, 0, 0, 0}};
        made.log = {{0, sim::SetPointer{{10, 20}}},
                    {1, sim::SetLevel{tuned}},
                    {1, sim::Order{{sim::UnitId{1}}, {30, 40}}},
                    {2, sim::SetLevel{emptier}},
                    {2, sim::SkipWaves{30}},
                    {3, sim::SetLevel{level}},
                    {3, sim::Restart{}}};
        for (const Record& offer : level.list(kLevel.offers))
          made.log.push_back({3, sim::Build{offer.key(), {200, 200}}});
        for (const Record& control : level.list(kLevel.controls))
          made.log.push_back({3, sim::SetControl{control.key(), true}});
        return replay::writeReplay(made, "input.streplay");
      });
}

std::string tiledText(const Level& level, const std::string& file) {
  TextOut out;
  tiled::writeMap(out, level, file, file, InputAssets());
  return std::move(out).take();
}

void takeMap(const FieldTable& table, std::string_view bytes, const std::string& name) {
  const InputAssets assets(bytes);
  const Level level = importMap(table, assets, name).level;
  std::ignore = importMapInto(table, assets, level, name, name);
  const std::string exportName = bytes.size() % 2 == 0 ? "input.tmx" : "input.tmj";
  const std::string exported = tiledText(level, exportName);
  surely([&] { tiled::parseFile(exportName, exported, "map"); });
  saveAndPlay(table, level);
}

/// Both of Tiled's syntaxes, since they share all but their first step.
void takeTiled(const FieldTable& table, std::string_view bytes) {
  takeMap(table, bytes, bytes.starts_with('{') ? "input.tmj" : "input.tmx");
}

Keys tiledSamples(const FieldTable& table) {
  Keys samples{sample("finite.tmx"), sample("infinite.tmx"), sample("map.tmj")};
  for (const char* name : {"invaders", "planetoids"}) {
    const Level level =
        readNative(table, sourceFile("resources/examples/" + std::string(name) + ".sandtable"));
    for (const char* file : {"input.tmx", "input.tmj"}) samples.push_back(tiledText(level, file));
  }
  return samples;
}

void takeLdtk(const FieldTable& table, std::string_view bytes) {
  takeMap(table, bytes, "input.ldtk");
}

Keys ldtkSamples(const FieldTable& /*table*/) { return {sample("project.ldtk")}; }

void takeCsv(const FieldTable& table, std::string_view bytes) {
  static const Level kInvaders = examples(table).front();
  saveAndPlay(table, withStatCsv(table, kInvaders, bytes).level);
}

Keys csvSamples(const FieldTable& table) {
  const Level invaders = examples(table).front();
  return {statCsv(invaders, DecimalMark::Point), statCsv(invaders, DecimalMark::Comma),
          "Key\tKind\tHealth\tSpeed (px/s)\textends\nnew\ttype\t1,5\t\"2..3\"\tattacker\n"};
}

}  // namespace

std::span<const Reader> readers() {
  static constexpr std::array<Reader, 5> kReaders{{{"native", takeNative, nativeSamples},
                                                   {"replay", takeReplay, replaySamples},
                                                   {"tiled", takeTiled, tiledSamples},
                                                   {"ldtk", takeLdtk, ldtkSamples},
                                                   {"csv", takeCsv, csvSamples}}};
  return kReaders;
}

}  // namespace sandtable::fuzz
