#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace sandtable {

inline constexpr std::size_t kLongestFormula = 2000;

/// A parsed formula that gives the same bits on every machine. Not thread-safe.
class Formula {
 public:
  /// Throws Error with the cause.
  explicit Formula(std::string_view text);
  Formula(Formula&& other) noexcept;
  Formula& operator=(Formula&& other) noexcept;
  ~Formula();

  /// The names it reads.
  [[nodiscard]] const std::vector<std::string>& names() const;
  /// Gives `names()[index]` its value.
  void set(std::size_t index, double value);
  /// May be infinite or NaN.
  [[nodiscard]] double evaluate() const;

  static std::vector<std::string> functionNames();

 private:
  class Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace sandtable
