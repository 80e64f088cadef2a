#include "editor/panels/hierarchy/entity_search.h"

#include "editor/model/text.h"

#include <algorithm>

namespace diorama {

EntitySearch::EntitySearch(const QString& words) {
    for (const QString& word : words.split(' ', Qt::SkipEmptyParts)) {
        if (word.startsWith("policy:")) {
            policies_.push_back(word.section(':', 1).toStdString());
        } else if (word.startsWith("is:")) {
            states_ << word.section(':', 1);
        } else {
            words_ << word;
        }
    }
}

bool EntitySearch::matches(const EntitySource& source, Entity entity) const {
    const World& world = source.world();

    // The start of a word is enough, so that the list is of use while it is still being typed.
    const auto hasPolicy = [&](const std::string& start) {
        return std::ranges::any_of(world.recipe(entity).policies,
                                   [&](const Policy* policy) { return policy->name.starts_with(start); });
    };
    const auto isInState = [&](const QString& start) {
        const auto means = [&](const char* state) { return QString(state).startsWith(start); };
        return means(world.activeInHierarchy(entity) ? "active" : "inactive") ||
               (means("hidden") && source.marks().hidden.covers(world, entity)) ||
               (means("locked") && source.marks().locked.covers(world, entity));
    };

    const QString label = toQt(world.label(entity));
    return std::ranges::all_of(
               words_, [&](const QString& word) { return label.contains(word, Qt::CaseInsensitive); }) &&
           std::ranges::all_of(policies_, hasPolicy) && std::ranges::all_of(states_, isInState);
}

} // namespace diorama
