#include "core/formats/exchange/notes.h"

#include <fmt/format.h>

namespace sandtable::exchange {

void Notes::add(std::string_view place, const std::string& cause) {
  constexpr std::size_t kMostNotes = 200;
  if (const auto known = byCause_.find(cause); known != byCause_.end()) {
    ++notes_[known->second].repeats;
  } else if (notes_.size() < kMostNotes) {
    byCause_[cause] = notes_.size();
    notes_.push_back({std::string(place), cause});
  } else {
    ++unlisted_;
  }
}

std::vector<std::string> Notes::lines() const {
  std::vector<std::string> lines;
  for (const auto& [place, cause, repeats] : notes_) {
    const std::string others = repeats > 0 ? fmt::format(" and {} more", repeats) : "";
    lines.push_back(place.empty() ? cause : fmt::format("{}{}: {}", place, others, cause));
  }
  if (unlisted_ > 0) lines.push_back(fmt::format("{} more notes are not listed", unlisted_));
  return lines;
}

}  // namespace sandtable::exchange
