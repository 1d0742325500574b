#include <algorithm>
#include <atomic>
#include <mutex>
#include <unordered_map>

#include "core/level/record.h"

namespace sandtable {

namespace {

constexpr std::size_t kItemsPerChunk = 256;
/// A long list of named items gets an index, once searches have cost about as much as one.
constexpr std::size_t kMostItemsScanned = 16;
constexpr int kScansBeforeIndex = 16;

}  // namespace

struct List::Data {
  Chunks chunks;                  ///< None is empty.
  std::vector<std::size_t> ends;  ///< The index after each chunk's last item.
  bool sorted = false;

  mutable std::atomic<int> scans = 0;
  mutable std::once_flag indexing;
  mutable std::unique_ptr<std::unordered_map<std::string_view, std::size_t>> index;
};

List::List(Chunks chunks, bool sorted) {
  std::vector<std::size_t> ends;
  ends.reserve(chunks.size());
  for (const auto& chunk : chunks) ends.push_back((ends.empty() ? 0 : ends.back()) + chunk->size());
  const auto data = std::make_shared<Data>();
  data->chunks = std::move(chunks);
  data->ends = std::move(ends);
  data->sorted = sorted;
  data_ = data;
}

List::List(std::vector<Record> items, Keying keying) {
  const bool sorted = keying == Keying::Id;
  if (sorted && !std::ranges::is_sorted(items, {}, &Record::key))
    std::ranges::sort(items, {}, &Record::key);
  Chunks chunks;
  appendChunks(chunks, std::move(items));
  *this = List(std::move(chunks), sorted);
}

void List::appendChunks(Chunks& chunks, std::vector<Record> items) {
  const auto count = static_cast<std::ptrdiff_t>(items.size());
  const auto parts =
      static_cast<std::ptrdiff_t>((items.size() + kItemsPerChunk - 1) / kItemsPerChunk);
  const auto first = std::make_move_iterator(items.begin());
  for (std::ptrdiff_t part = 0; part < parts; ++part) {
    chunks.push_back(std::make_shared<const Chunk>(first + count * part / parts,
                                                   first + count * (part + 1) / parts));
  }
}

std::size_t List::size() const { return data_ && !data_->ends.empty() ? data_->ends.back() : 0; }

List::Iterator List::begin() const { return Iterator(data_ ? data_->chunks.data() : nullptr); }

List::Iterator List::end() const {
  return Iterator(data_ ? data_->chunks.data() + data_->chunks.size() : nullptr);
}

const Record& List::operator[](std::size_t index) const {
  const std::size_t at = std::ranges::upper_bound(data_->ends, index) - data_->ends.begin();
  const Chunk& chunk = *data_->chunks.at(at);
  return chunk[index + chunk.size() - data_->ends[at]];
}

std::optional<std::size_t> List::indexOf(std::string_view key) const {
  if (empty()) return std::nullopt;
  if (!data_->sorted && data_->scans >= kScansBeforeIndex) {
    std::call_once(data_->indexing, [this] {
      data_->index = std::make_unique<std::unordered_map<std::string_view, std::size_t>>(size());
      std::size_t place = 0;
      for (const Record& item : *this) data_->index->try_emplace(item.key(), place++);
    });
    const auto found = data_->index->find(key);
    return found != data_->index->end() ? std::optional(found->second) : std::nullopt;
  }
  if (!data_->sorted) {
    if (size() > kMostItemsScanned) ++data_->scans;
    const auto found = std::ranges::find(*this, key, &Record::key);
    if (found == end()) return std::nullopt;
    return std::ranges::distance(begin(), found);
  }
  const auto chunk = std::ranges::partition_point(
      data_->chunks, [&](const auto& items) { return items->back().key() < key; });
  if (chunk == data_->chunks.end()) return std::nullopt;
  const auto item = std::ranges::partition_point(
      **chunk, [&](const Record& record) { return record.key() < key; });
  if (item->key() != key) return std::nullopt;
  return data_->ends[chunk - data_->chunks.begin()] - ((*chunk)->end() - item);
}

const Record& List::find(std::string_view key) const {
  static const Record kNone;
  const auto index = indexOf(key);
  return index ? (*this)[*index] : kNone;
}

std::vector<Record> List::items() const {
  std::vector<Record> result;
  result.reserve(size());
  for (const Record& item : *this) result.push_back(item);
  return result;
}

Keys List::keys() const {
  Keys result;
  result.reserve(size());
  for (const Record& item : *this) result.push_back(item.key());
  return result;
}

List List::merged(std::vector<Record> put, const Keys& erase) const {
  if (empty()) {
    const List added(std::move(put), Keying::Id);
    return added.empty() || erase.empty() ? added : added.merged({}, erase);
  }
  if (!std::ranges::is_sorted(put, {}, &Record::key)) std::ranges::sort(put, {}, &Record::key);
  std::vector<std::string_view> gone(erase.begin(), erase.end());
  if (!std::ranges::is_sorted(gone)) std::ranges::sort(gone);

  Chunks chunks;
  auto nextPut = put.begin();
  auto nextGone = gone.begin();
  for (const auto& chunk : data_->chunks) {
    const bool last = &chunk == &data_->chunks.back();
    const std::string& bound = chunk->back().key();
    const auto putEnd =
        last ? put.end() : std::ranges::upper_bound(nextPut, put.end(), bound, {}, &Record::key);
    const auto goneEnd = last ? gone.end() : std::upper_bound(nextGone, gone.end(), bound);
    if (nextPut == putEnd && nextGone == goneEnd) {
      chunks.push_back(chunk);
      continue;
    }
    std::vector<Record> items;
    std::ranges::set_union(nextPut, putEnd, chunk->begin(), chunk->end(), std::back_inserter(items),
                           {}, &Record::key, &Record::key);
    std::erase_if(items, [&](const Record& item) {
      return std::binary_search(nextGone, goneEnd, item.key());
    });
    appendChunks(chunks, std::move(items));
    nextPut = putEnd;
    nextGone = goneEnd;
  }
  return {std::move(chunks), true};
}

void List::compare(const List& before, const List& after,
                   const std::function<void(const Record&, const Record&)>& changed) {
  Iterator was = before.begin();
  Iterator now = after.begin();
  while (was != before.end() && now != after.end()) {
    if (*was.chunk_ == *now.chunk_ && was.index_ == now.index_) {
      was = Iterator(was.chunk_ + 1);
      now = Iterator(now.chunk_ + 1);
    } else if (was->sameAs(*now)) {
      ++was;
      ++now;
    } else if (was->key() == now->key()) {
      changed(*was++, *now++);
    } else if (was->key() < now->key()) {
      changed(*was++, {});
    } else {
      changed({}, *now++);
    }
  }
  for (; was != before.end(); ++was) changed(*was, {});
  for (; now != after.end(); ++now) changed({}, *now);
}

bool operator==(const List& a, const List& b) {
  return a.sameAs(b) || (a.size() == b.size() && std::ranges::equal(a, b));
}

}  // namespace sandtable
