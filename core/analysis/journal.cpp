#include "core/analysis/journal.h"

#include <fmt/format.h>

#include <cstring>
#include <filesystem>
#include <set>

#include "core/analysis/result_json.h"
#include "core/level/error.h"
#include "core/replay/json_access.h"

namespace sandtable::analysis {
namespace {

constexpr std::string_view kJournalStart = R"({"sandtable_journal": 1, "plan": )";

/// Returns the length of the whole lines; a kill may have cut the last one short.
std::uintmax_t readJournal(std::istream& in, const Plan& plan, Sweep& sweep) {
  std::string line(kJournalStart.size(), '\0');
  line.resize(in.read(line.data(), std::ssize(line)).gcount());
  if (!kJournalStart.starts_with(line)) throw Error("it exists, and is not the journal of a sweep");
  in.seekg(0);

  std::uintmax_t length = 0;
  std::set<std::pair<std::size_t, std::uint64_t>> seen;
  Run last;
  for (int number = 1; std::getline(in, line) && !in.eof(); ++number) {
    length += line.size() + 1;
    if (number == 1) {
      requireSamePlan(readPlan(parseJson(line)), plan, "this command");
      continue;
    }
    try {
      const JsonNode node = parseJson(line);
      const std::size_t point = replay::wholeOf(node, "point", std::ssize(sweep.points) - 1);
      last = readRun(node, &last);
      if (seen.emplace(point, last.seed).second) sweep.points[point].runs.push_back(last);
    } catch (const Error& error) {
      throw Error(fmt::format("entry {}", number), error.what());
    }
  }
  return length;
}

}  // namespace

Journal::Journal(std::string file, Sweep& sweep) : file_(std::move(file)) {
  Plan plan = sweep.plan;
  plan.emplace_back("shard", fmt::format("{}/{}", sweep.shard.index, sweep.shard.count));
  std::uintmax_t length = 0;
  std::error_code failure;
  if (std::filesystem::is_regular_file(file_, failure)) {
    std::ifstream in(file_, std::ios::binary);
    if (!in) throw Error(file_, std::strerror(errno));
    try {
      length = readJournal(in, plan, sweep);
    } catch (const Error& error) {
      throw Error(file_, error.what());
    }
    std::filesystem::resize_file(file_, length, failure);
    if (failure) throw Error(file_, failure.message());
  }
  out_.open(file_, std::ios::binary | std::ios::app);
  if (!out_) throw Error(file_, std::strerror(errno));
  if (length == 0) write(fmt::format("{}{}}}", kJournalStart, planJson(plan)));
}

void Journal::append(std::size_t point, const Run& run) {
  write(fmt::format("{{\"point\": {}, {}}}", point, runMembers(run, false)));
}

void Journal::write(const std::string& line) {
  if (!(out_ << line << '\n' << std::flush)) throw Error(file_, std::strerror(errno));
}

}  // namespace sandtable::analysis
