#include <fmt/format.h>

#include "app/experiment.h"
#include "core/analysis/report.h"
#include "core/analysis/result_json.h"

namespace sandtable::app {
namespace {

Exit mergeSweep(const Invocation& call) {
  const Format format = formatOf(call);
  std::vector<analysis::Sweep> shards;
  for (const std::string& file : call.arguments) {
    const std::string text = call.assets.read(file);
    shards.push_back(atPlace(file, [&] { return analysis::readShard(text); }));
  }
  const analysis::Sweep sweep = analysis::mergeShards(shards, call.arguments);
  const Expectations expectations(call, *sweep.points.front().runs.front().names);
  fmt::print("{}",
             format == Format::Csv ? analysis::sweepCsv(sweep) : analysis::sweepJson(sweep, false));
  return expectations.check(sweep);
}

}  // namespace

Command mergeCommand() {
  return {.name = "merge",
          .arguments = "SHARD...",
          .summary = "Join the shards of a sweep into what sweep --json prints.",
          .options = {kExpectOption, kJsonOption, kCsvOption},
          .run = mergeSweep};
}

}  // namespace sandtable::app
