#include "tests/support/trial.h"

#include <algorithm>
#include <stdexcept>

namespace sandtable::test {

Trial& Trial::run(int ticks) {
  for (; ticks > 0; --ticks) step();
  return *this;
}

int Trial::until(const std::string& formula, int most) {
  for (int ticks = 0; ticks <= most; ++ticks, step()) {
    if (evaluate(formula) != 0) return ticks;
  }
  return -1;
}

Trial& Trial::set(std::initializer_list<std::string_view> settings) {
  apply(sim::SetLevel{with(level(), settings)});
  return *this;
}

Trial& Trial::hold(const std::string& control, bool down) {
  apply(sim::SetControl{control, down});
  return *this;
}

double Trial::metric(std::string_view name) const {
  for (const sim::Metric& known : metrics()) {
    if (known.name == name) return known.value;
  }
  throw std::out_of_range(std::string(name));
}

std::vector<sim::Sprite> Trial::all(std::string_view type) const {
  sim::Frame now = frame();
  std::erase_if(now.sprites, [&](const sim::Sprite& sprite) {
    return (*now.breeds)[sprite.breed].key() != type;
  });
  std::ranges::stable_sort(now.sprites, {}, &sim::Sprite::id);
  return now.sprites;
}

sim::UnitReport Trial::report(std::string_view type) const {
  sim::FrameRequest request;
  request.selected = {first(type).id};
  return frame(request).selected.at(0);
}

}  // namespace sandtable::test
