#include "core/sim/behaviours/plug_in.h"

namespace sandtable::sim {

struct VariableActionFields : ActionFields {
  using ActionFields::ActionFields;
  ReferenceField variable{this, "variable", "Variable", "The variable to change.",
                          oneOf(Collection::Variables)};
  NumberField value{this,
                    "value",
                    "Value",
                    "A number, a range or a formula.",
                    {.initial = 1, .min = -1e15, .max = 1e15, .ranged = true, .perEvent = true}};
};
constexpr VariableActionFields kSetAction{"set", "Set a variable", "Gives it the value."};
constexpr VariableActionFields kAddAction{"add", "Add to a variable",
                                          "A negative value takes away."};

class VariableAction : public Action {
 public:
  VariableAction(const Record& record, Compiler& compiler)
      : variable_(compiler.id<VariableId>(record, kSetAction.variable)),
        value_(compiler.number(record, kSetAction.value)),
        adds_(record.is(kAddAction)) {}

  void run(Game& game, const Cast& cast) const override {
    const double value = game.numbers.evaluate(game, value_, cast);
    double& variable = game.world.variables[variable_];
    variable = adds_ ? variable + value : value;
    game.refresh();
  }

 private:
  VariableId variable_;
  NumberId value_;
  bool adds_;
};

class SetAction final : public VariableAction {
 public:
  static constexpr const Schema* kFields = &kSetAction;
  using VariableAction::VariableAction;
};

class AddAction final : public VariableAction {
 public:
  static constexpr const Schema* kFields = &kAddAction;
  using VariableAction::VariableAction;
};

struct EffectActionFields : ActionFields {
  using ActionFields::ActionFields;
  ReferenceField effect{this, "effect", "Effect", "What is seen and heard.",
                        oneOf(Collection::Effects)};
};
constexpr EffectActionFields kEffectAction{
    "effect", "Show an effect", "Where it happened, or else in the centre of the world."};

class EffectAction final : public Action {
 public:
  static constexpr const Schema* kFields = &kEffectAction;
  EffectAction(const Record& record, Compiler& compiler)
      : effect_(compiler.id<EffectId>(record, kEffectAction.effect)) {}
  void run(Game& game, const Cast& cast) const override {
    game.show(game.events, effect_, cast.at);
  }

 private:
  EffectId effect_;
};

struct CallActionFields : ActionFields {
  using ActionFields::ActionFields;
  ReferenceField rule{this, "rule", "Rule", "It gets the same self and other.",
                      oneOf(Collection::Rules)};
};
constexpr CallActionFields kCallAction{
    "call", "Call a rule",
    "The rule runs later in this tick, or after its delay, if its condition holds."};

class CallAction final : public Action {
 public:
  static constexpr const Schema* kFields = &kCallAction;
  CallAction(const Record& record, Compiler& compiler)
      : rule_(compiler.id<RuleId>(record, kCallAction.rule)) {}
  void run(Game& game, const Cast& cast) const override {
    game.world.calls.push_back({game.world.clock, rule_, cast});
  }

 private:
  RuleId rule_;
};

void endGame(Game& game, Outcome outcome) {
  if (game.world.outcome != Outcome::None) return;
  game.world.outcome = outcome;
  game.note(game.events, EventKind::Ended, indexOf(outcome), {});
}

constexpr ActionFields kWinAction{"win", "Win",
                                  "Freezes the world as won, unless the game has ended already."};

class WinAction final : public Action {
 public:
  static constexpr const Schema* kFields = &kWinAction;
  WinAction(const Record& /*record*/, Compiler& /*compiler*/) {}
  void run(Game& game, const Cast& /*cast*/) const override { endGame(game, Outcome::Won); }
};

constexpr ActionFields kLoseAction{"lose", "Lose",
                                   "Freezes the world as lost, unless the game has ended already."};

class LoseAction final : public Action {
 public:
  static constexpr const Schema* kFields = &kLoseAction;
  LoseAction(const Record& /*record*/, Compiler& /*compiler*/) {}
  void run(Game& game, const Cast& /*cast*/) const override { endGame(game, Outcome::Lost); }
};

constexpr ActionFields kResumeAction{"resume", "Play on",
                                     "Takes back the win or loss, and the world moves again."};

class ResumeAction final : public Action {
 public:
  static constexpr const Schema* kFields = &kResumeAction;
  ResumeAction(const Record& /*record*/, Compiler& /*compiler*/) {}
  void run(Game& game, const Cast& /*cast*/) const override { game.world.outcome = Outcome::None; }
};

constexpr ActionFields kRestartAction{"restart", "Start a new game",
                                      "At the end of this tick, with new random numbers."};

class RestartAction final : public Action {
 public:
  static constexpr const Schema* kFields = &kRestartAction;
  RestartAction(const Record& /*record*/, Compiler& /*compiler*/) {}
  void run(Game& game, const Cast& /*cast*/) const override { game.world.restarting = true; }
};

struct LoadLevelActionFields : ActionFields {
  using ActionFields::ActionFields;
  TextField file{this, "file", "Level file",
                 "Relative to this level's file, or the name of an example."};
};
constexpr LoadLevelActionFields kLoadLevelAction{
    "load_level", "Load a level",
    "Ends this level as won, unless it has ended already, and goes on to another."};

class LoadLevelAction final : public Action {
 public:
  static constexpr const Schema* kFields = &kLoadLevelAction;
  LoadLevelAction(const Record& record, Compiler& /*compiler*/)
      : file_(record.text(kLoadLevelAction.file)) {}
  void run(Game& game, const Cast& /*cast*/) const override {
    endGame(game, Outcome::Won);
    game.world.nextLevel = file_;
  }

 private:
  std::string file_;
};

template Kind kindOf<SetAction>();
template Kind kindOf<AddAction>();
template Kind kindOf<EffectAction>();
template Kind kindOf<CallAction>();
template Kind kindOf<WinAction>();
template Kind kindOf<LoseAction>();
template Kind kindOf<ResumeAction>();
template Kind kindOf<RestartAction>();
template Kind kindOf<LoadLevelAction>();

}  // namespace sandtable::sim
