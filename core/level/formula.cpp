#include "core/level/formula.h"

#include <fmt/format.h>
#include <muParserBase.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <deque>

#include "core/level/error.h"
#include "core/level/geometry.h"
#include "core/level/scalars.h"

namespace sandtable {
namespace {

int readConstant(const char* text, int* position, double* value) {
  if ((*text < '0' || *text > '9') && *text != '.') return 0;
  const auto result = std::from_chars(text, text + std::strlen(text), *value);
  if (result.ec != std::errc()) return 0;
  *position += static_cast<int>(result.ptr - text);
  return 1;
}

double truth(bool holds) { return holds ? 1 : 0; }

bool assigns(std::string_view text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (std::string_view("<>!=").find(text[i]) == std::string_view::npos) continue;
    if (text.substr(i + 1).starts_with('=')) {
      ++i;
    } else if (text[i] == '=') {
      return true;
    }
  }
  return false;
}

}  // namespace

/// muParser with none of its own operators, functions or optimiser: they use libm, reorder sums
/// and allow assignment.
class Formula::Parser final : public mu::ParserBase {
 public:
  Parser() {
    AddValIdent(readConstant);
    EnableOptimizer(false);
    EnableBuiltInOprt(false);
    Init();
    SetVarFactory(
        [](const char* name, void* self) {
          auto& parser = *static_cast<Parser*>(self);
          parser.names.emplace_back(name);
          return &parser.values.emplace_back(1);
        },
        this);
  }

  std::vector<std::string> names;
  std::deque<double> values;  ///< muParser keeps their addresses.

 protected:
  void InitCharSets() override {
    DefineNameChars("0123456789_.abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    DefineOprtChars("+-*/^%<>=!&|");
    DefineInfixOprtChars("+-!");
  }

  void InitConst() override {}

  void InitFun() override {
    DefineFun("abs", +[](double x) { return std::abs(x); });
    DefineFun("floor", +[](double x) { return std::floor(x); });
    DefineFun("ceil", +[](double x) { return -std::floor(-x); });
    DefineFun("round", +[](double x) { return std::floor(x + 0.5); });
    DefineFun("sqrt", +[](double x) { return std::sqrt(x); });
    DefineFun("log", logarithm);
    DefineFun("pow", power);
    DefineFun("sin", +[](double x) { return direction(x).y; });
    DefineFun("cos", +[](double x) { return direction(x).x; });
    DefineFun("atan2", +[](double y, double x) { return headingOf({x, y}); });
    DefineFun(
        "clamp",
        +[](double x, double low, double high) { return std::min(std::max(x, low), high); });
    DefineFun("min", +[](const double* x, int count) { return *std::min_element(x, x + count); });
    DefineFun("max", +[](const double* x, int count) { return *std::max_element(x, x + count); });
  }

  void InitOprt() override {
    DefineInfixOprt("-", [](double x) { return -x; });
    DefineInfixOprt("+", [](double x) { return x; });
    DefineInfixOprt("!", [](double x) { return truth(x == 0); });
    DefineOprt("||", [](double a, double b) { return truth(a != 0 || b != 0); }, mu::prLOR);
    DefineOprt("&&", [](double a, double b) { return truth(a != 0 && b != 0); }, mu::prLAND);
    DefineOprt("==", [](double a, double b) { return truth(a == b); }, mu::prCMP);
    DefineOprt("!=", [](double a, double b) { return truth(a != b); }, mu::prCMP);
    DefineOprt("<", [](double a, double b) { return truth(a < b); }, mu::prCMP);
    DefineOprt("<=", [](double a, double b) { return truth(a <= b); }, mu::prCMP);
    DefineOprt(">", [](double a, double b) { return truth(a > b); }, mu::prCMP);
    DefineOprt(">=", [](double a, double b) { return truth(a >= b); }, mu::prCMP);
    DefineOprt("+", [](double a, double b) { return a + b; }, mu::prADD_SUB);
    DefineOprt("-", [](double a, double b) { return a - b; }, mu::prADD_SUB);
    DefineOprt("*", [](double a, double b) { return a * b; }, mu::prMUL_DIV);
    DefineOprt("/", [](double a, double b) { return a / b; }, mu::prMUL_DIV);
    DefineOprt("%", [](double a, double b) { return a - b * std::floor(a / b); }, mu::prMUL_DIV);
    DefineOprt("^", power, mu::prPOW, mu::oaRIGHT);
  }
};

Formula::Formula(std::string_view text) : parser_(std::make_unique<Parser>()) {
  if (text.size() > kLongestFormula) {
    throw Error(fmt::format("a formula may have at most {} characters", kLongestFormula));
  }
  const auto refuse = [&](std::string_view cause) {
    return Error(fmt::format("in \"{}\": {}", text, cause));
  };
  if (trimmed(text).empty()) throw Error("the formula is empty");
  if (assigns(text)) throw refuse("write == to compare; a formula cannot assign");
  int results = 0;
  try {
    parser_->SetExpr(std::string(text));
    parser_->Eval(results);
  } catch (const mu::ParserError& error) {
    if (error.GetCode() == mu::ecUNEXPECTED_PARENS && !names().empty() &&
        text.find(names().back() + "(") != std::string_view::npos) {
      throw refuse(unknownName("function", names().back(), functionNames()));
    }
    throw refuse(error.GetMsg());
  }
  if (results != 1)
    throw refuse("a comma only separates a function's arguments; write decimals with a point");
}

Formula::Formula(Formula&& other) noexcept = default;
Formula& Formula::operator=(Formula&& other) noexcept = default;
Formula::~Formula() = default;

const std::vector<std::string>& Formula::names() const { return parser_->names; }
void Formula::set(std::size_t index, double value) { parser_->values[index] = value; }
double Formula::evaluate() const { return parser_->Eval(); }

std::vector<std::string> Formula::functionNames() {
  const Parser parser;
  std::vector<std::string> functions;
  for (const auto& [name, callback] : parser.GetFunDef()) functions.push_back(name);
  return functions;
}

}  // namespace sandtable
