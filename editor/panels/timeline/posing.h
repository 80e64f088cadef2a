#pragma once

#include "editor/panels/timeline/key_sheet.h"

namespace diorama {

/// Shows a moment of a timeline in the World alone, so that the scene stays as it is.
class Posing {
public:
    void show(EntitySource& source, Entity timeline, float time);
    void end();

    bool isShown() const { return !source_.isNull(); }

private:
    QPointer<EntitySource> source_;

    /// Entities, each with a component.
    std::set<std::pair<std::string, std::string>> posed_;
};

/// Null if the track does not work, or has no keys.
Value trackValueAt(const World& world, Entity timeline, std::size_t track, float time);

/// Turns those of a Change's edits that set a field into keys at that time.
void recordAsKeys(EntitySource& source, const std::string& timeline, float time, Change& change);

} // namespace diorama
