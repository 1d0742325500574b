#include "core/sim/behaviours/plug_in.h"

namespace sandtable::sim {

struct SlideFields : Schema {
  using Schema::Schema;
  ReferenceField left{this, "left", "Left", "It wins over right.",
                      maybeOneOf(Collection::Controls)};
  ReferenceField right{this, "right", "Right", "Moves it right.", maybeOneOf(Collection::Controls)};
  ReferenceField up{this, "up", "Up", "It wins over down.", maybeOneOf(Collection::Controls)};
  ReferenceField down{this, "down", "Down", "Moves it down.", maybeOneOf(Collection::Controls)};
  FlagField turns{this, "turns", "Faces its way", "With no target, it turns the way it goes."};
};
constexpr SlideFields kSlide{
    "slide", "Player: slide",
    "Moves at its speed while a control is held, and faces its target if it has one."};

class Slide final : public MoveWay {
 public:
  static constexpr const Schema* kFields = &kSlide;
  Slide(const Record& record, Compiler& compiler)
      : left_(compiler.id<ControlId>(record, kSlide.left)),
        right_(compiler.id<ControlId>(record, kSlide.right)),
        up_(compiler.id<ControlId>(record, kSlide.up)),
        down_(compiler.id<ControlId>(record, kSlide.down)),
        turns_(record.get(kSlide.turns)) {}

  void move(Batch& batch) const override {
    const Input& input = batch.game.world.input;
    const Point way = normalised({input.axis(left_, right_), input.axis(up_, down_)});
    batch.faceAims();
    for (int k = 0; k < batch.count; ++k) {
      batch.moveTo(k, batch.start(k) + way * batch.step[k]);
      if (turns_ && !batch.aims(k)) batch.turnTowards(k, way);
    }
  }

 private:
  ControlId left_, right_, up_, down_;
  bool turns_;
};

template Kind kindOf<Slide>();

}  // namespace sandtable::sim
