// usage: fuzzer --reader=NAME [libFuzzer's options] CORPUS_FOLDER | FILE...
// An empty corpus folder is first filled with the reader's samples.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "core/formats/native.h"
#include "core/level/error.h"
#include "core/sim/simulation.h"
#include "tests/fuzz/readers.h"
#include "tests/fuzz/text_mutator.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace sandtable::fuzz {
namespace {

struct Target {
  FieldTable table = sim::makeFieldTable();
  const Reader* reader = nullptr;
};
/// libFuzzer's callbacks take no context.
Target target;

void start(const Keys& words) {
  for (const Reader& reader : readers()) {
    if (std::ranges::count(words, fmt::format("--reader={}", reader.name)) > 0)
      target.reader = &reader;
  }
  if (target.reader == nullptr) throw Error("give --reader=native, replay, tiled, ldtk or csv");
  const std::filesystem::path corpus = words.back();
  if (!is_directory(corpus) || !is_empty(corpus)) return;
  int count = 0;
  for (const std::string& bytes : target.reader->samples(target.table))
    std::ofstream(corpus / fmt::format("sample-{}", ++count), std::ios::binary) << bytes;
}

/// Empty to leave the change to libFuzzer.
std::string mutated(std::string_view text, unsigned seed) {
  std::mt19937 random(seed);
  const test::Picker pick = [&](std::size_t count) { return random() % count; };
  if (pick(5) == 0) return {};
  if (target.reader->name != "native" || pick(4) == 0)
    return withTokenChanged(std::string(text), target.table, pick);
  try {
    return writeNative(test::withExtreme(target.table, readNative(target.table, text), pick));
  } catch (const Error&) {
    return {};
  }
}

std::string_view textOf(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
  start({*words, *words + *count});
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  const std::string text = mutated(textOf(data, size), seed);
  if (text.empty() || text.size() > room) return LLVMFuzzerMutate(data, size, room);
  std::ranges::copy(text, data);
  return text.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    target.reader->take(target.table, textOf(data, size));
  } catch (const Error& refusal) {
    if (*refusal.what() == '\0') throw;
  }
  return 0;
}

}  // namespace sandtable::fuzz
