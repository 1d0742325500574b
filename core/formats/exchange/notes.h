#pragma once

#include <map>
#include <string>
#include <vector>

namespace sandtable::exchange {

/// What an import or export could not carry over. Each cause is listed once, with its first place.
class Notes {
 public:
  void add(std::string_view place, const std::string& cause);
  [[nodiscard]] std::vector<std::string> lines() const;

 private:
  struct Note {
    std::string place;
    std::string cause;
    std::size_t repeats = 0;
  };
  std::vector<Note> notes_;
  std::map<std::string, std::size_t> byCause_;
  std::size_t unlisted_ = 0;
};

}  // namespace sandtable::exchange
