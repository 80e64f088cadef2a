#include "editor/panels/hierarchy/entity_search.h"

#include "editor/model/text.h"

#include <algorithm>

namespace diorama {

namespace {

bool holdsWord(const std::string& label, const QString& word) {
    // Most names are plain, and converting a million takes a while.
    if (std::ranges::any_of(label, [](char letter) { return (letter & 0x80) != 0; })) {
        return toQt(label).contains(word, Qt::CaseInsensitive);
    }

    const auto isSame = [](char letter, QChar wanted) {
        const auto lower =
            static_cast<char16_t>(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
        return lower == wanted.unicode();
    };
    return !std::ranges::search(label, word, isSame).empty();
}

} // namespace

EntitySearch::EntitySearch(const QString& words) {
    for (const QString& word : words.split(' ', Qt::SkipEmptyParts)) {
        if (word.startsWith("policy:")) {
            policies_.push_back(word.section(':', 1).toStdString());
        } else if (word.startsWith("is:")) {
            states_ << word.section(':', 1);
        } else {
            words_ << word.toCaseFolded();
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

    const std::string& label = world.label(entity);
    return std::ranges::all_of(words_, [&](const QString& word) { return holdsWord(label, word); }) &&
           std::ranges::all_of(policies_, hasPolicy) && std::ranges::all_of(states_, isInState);
}

} // namespace diorama
