#pragma once

#include <map>

#include "core/level/level.h"

// A group is a layout that the level keeps. Its instances are ordinary placed things with a tag. An
// instance has no place of its own: it lies where most of its members say, so any tool may move it.

namespace sandtable {

using NewThingId = std::function<std::string()>;
using IdMap = std::map<std::string, std::string, std::less<>>;

struct Membership {
  std::string group;
  std::string instance;
  std::string member;
};
std::optional<Membership> membershipOf(const Record& thing);

/// Rewrites each reference to a placed thing, at any depth. The record's own key stays.
Record withThingReferences(const Record& record,
                           const std::function<std::string(const std::string&)>& rewrite);
/// Copies that may stand beside the originals: with the ids that `ids` gives them, referring to one
/// another, and as new instances of their groups. A copy of a lesser part of one is in no group.
std::vector<Record> copiesOf(const Level& level, std::vector<Record> things, const IdMap& ids,
                             const NewThingId& newId);
/// Of the box round their positions.
Point middleOf(const std::vector<Record>& things);

struct Grouped {
  Level level;
  Keys things;  ///< The instance that the edit was about.
};

/// Keeps the things as a new group, of which they become the first instance.
Grouped withGroupSaved(const Level& level, const std::vector<Record>& things,
                       const std::string& label, const NewThingId& newId);
Grouped withGroupPlaced(const Level& level, const std::string& group, Point at,
                        const NewThingId& newId);
/// The instance among `things` becomes the group, and those of them in no group join it. The other
/// instances follow, except in what was changed in them. Throws Error unless there is one instance.
Grouped withGroupUpdated(const Level& level, const std::vector<Record>& things,
                         const NewThingId& newId);
/// The things stay, and follow no group.
Level withDetached(const Level& level, std::vector<Record> things);
/// Its instances stay.
Level withGroupRemoved(const Level& level, const std::string& group);

/// The members of each instance of the group, by instance.
std::map<std::string, std::vector<Record>> instancesOf(const Level& level, std::string_view group);
/// The things, with all others of their instances.
Keys wholeInstances(const Level& level, const std::vector<Record>& things);

}  // namespace sandtable
