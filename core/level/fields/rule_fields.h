#pragma once

#include "core/level/fields/common_fields.h"

namespace sandtable {

struct VariableFields : LabelledFields {
  using LabelledFields::LabelledFields;
  NumberField start{
      this,
      "start",
      "Starts at",
      "A formula may read the variables above it. Changing it during play also sets the variable.",
      {.min = -1e15, .max = 1e15, .ranged = true}};
};
inline constexpr VariableFields kVariable{"variable", "Variable",
                                          "A number that rules change and formulas read."};

struct ControlFields : LabelledFields {
  using LabelledFields::LabelledFields;
  TextField keys{this, "keys", "Bound to",
                 "Keys, separated by spaces and named by their place on a US keyboard: A, 1, Left, "
                 "Space, Enter. Pointer is the left button or a touch."};
};
inline constexpr ControlFields kControl{"control", "Control", "Something the player can press."};

enum class Trigger : std::uint8_t { Start, Becomes, Every, Pressed, Dies, Enters, Changes, Called };
inline constexpr std::array<Choice, 8> kTriggers{{{"start", "The game starts"},
                                                  {"becomes", "The condition becomes true"},
                                                  {"every", "At an interval"},
                                                  {"pressed", "A control is pressed"},
                                                  {"dies", "A unit dies"},
                                                  {"enters", "A unit enters a region"},
                                                  {"changes", "A variable changes"},
                                                  {"called", "An action calls it"}}};
enum class RulePhase : std::uint8_t { Playing, Ended, Always };
inline constexpr std::array<Choice, 3> kRulePhases{
    {{"playing", "During play"}, {"ended", "After a win or loss"}, {"always", "Always"}}};

struct RuleFields : LabelledFields {
  using LabelledFields::LabelledFields;
  ChoiceField<Trigger> when{
      this,
      "when",
      "When",
      "What sets it off. A unit that dies or enters is self; its killer is other.",
      {.choices = kTriggers}};
  NumberField interval{this, "interval", "Interval", "0 is every tick.",
                       seconds(1, {"when", "every"})};
  ReferenceField control{this, "control", "Control", "The control to watch.",
                         oneOf(Collection::Controls, {}, {"when", "pressed"})};
  ReferenceField type{this,
                      "type",
                      "Type",
                      "This type, or one that inherits from it.",
                      {.blank = "any", .only = kBodyRoles, .shownWhen = {"when", "dies enters"}}};
  ReferenceField region{this, "region", "Region", "The region to watch.",
                        oneOf(Collection::Things, "region", {"when", "enters"})};
  ReferenceField variable{this, "variable", "Variable", "The variable to watch.",
                          oneOf(Collection::Variables, {}, {"when", "changes"})};
  ConditionField condition{this,
                           "if",
                           "If",
                           "It does nothing while this is false.",
                           {.perEvent = true, .blank = "always"}};
  NumberField delay{this, "delay", "Delay", "Time between the trigger and the actions.", seconds()};
  FlagField once{this, "once", "Only once", "It fires at most once a game."};
  ChoiceField<RulePhase> phase{this,
                               "phase",
                               "Applies",
                               "A win or loss freezes the world, and only rules go on.",
                               {.choices = kRulePhases}};
  ListField actions{this, "do", "Do", "In order.", actionList()};
};
inline constexpr RuleFields kRule{"rule", "Rule", "When, if, do."};

struct OfferFields : LabelledFields {
  using LabelledFields::LabelledFields;
  ReferenceField type{this, "type", "Type", "What is built.", oneOf(Collection::Types, kBodyRoles)};
  NumberField cost{this, "cost", "Cost", "Taken from the currency.", {.initial = 100}};
  ReferenceField currency{this, "currency", "Currency", "The variable that pays.",
                          oneOf(Collection::Variables)};
  ReferenceField maker{this,
                       "maker",
                       "Made by",
                       "It appears beside the oldest unit of this type. With none, the player "
                       "places it on a free tile.",
                       {.blank = "placed by the player", .only = kBodyRoles}};
  ReferenceField control{this, "control", "Shortcut", "Pressing this control picks it.",
                         maybeOneOf(Collection::Controls)};
  ReferenceField effect{this, "effect", "Effect", "Seen and heard where it is built.",
                        maybeOneOf(Collection::Effects)};
};
inline constexpr OfferFields kOffer{"offer", "Build offer",
                                    "Something the player can buy during play."};

}  // namespace sandtable
