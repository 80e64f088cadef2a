#include "engine/world/stages.h"

#include <algorithm>
#include <fmt/format.h>

namespace diorama {
namespace {

using Stages = std::vector<StageTree>;

Stages coreStages() {
    return {{"input"},
            {"logic", {{"messages"}, {"start"}, {"update"}, {"late_update"}}},
            {"transforms"},
            {"render"},
            {"destroy"}};
}

/// The list that holds the stage, or null.
Stages* siblingsOf(Stages& tree, const std::string& name) {
    for (StageTree& stage : tree) {
        if (Stages* found = stage.name == name ? &tree : siblingsOf(stage.children, name)) {
            return found;
        }
    }
    return nullptr;
}

void listInOrder(const Stages& tree, Names& out) {
    for (const StageTree& stage : tree) {
        out.push_back(stage.name);
        listInOrder(stage.children, out);
    }
}

bool isAnchoredAfter(const Schema& schema, const std::string& name, const std::string& anchor) {
    const StageType* stage = schema.stages.find(name);
    for (std::size_t steps = 0;
         stage != nullptr && stage->place == StageType::Place::After && steps < schema.stages.size();
         ++steps) {
        if (stage->anchor == anchor) {
            return true;
        }
        stage = schema.stages.find(stage->anchor);
    }
    return false;
}

/// False if its anchor is not there. Stages with the same anchor keep the order of their declaring.
bool placeByAnchor(Stages& tree, const StageType& stage, const Schema& schema) {
    Stages* siblings = siblingsOf(tree, stage.anchor);
    if (siblings == nullptr) {
        return false;
    }

    auto place = std::ranges::find(*siblings, stage.anchor, &StageTree::name);
    if (stage.place == StageType::Place::Inside) {
        place->children.push_back({stage.name});
        return true;
    }
    if (stage.place == StageType::Place::After) {
        place = std::find_if_not(std::next(place), siblings->end(), [&](const StageTree& later) {
            return isAnchoredAfter(schema, later.name, stage.anchor);
        });
    }
    siblings->insert(place, {stage.name});
    return true;
}

/// An anchor may be declared after the stage that names it. Returns those that have found no place.
std::vector<StageType> placeAll(Stages& tree, std::vector<StageType> waiting, const Schema& schema) {
    while (std::erase_if(waiting,
                         [&](const StageType& stage) { return placeByAnchor(tree, stage, schema); }) > 0) {
    }
    return waiting;
}

/// Puts a stage after the nearest one that the tree has of those that run `earlier` by default.
void placeByDefaultOrder(Stages& tree, const std::string& name, std::span<const std::string> earlier) {
    for (const std::string& other : earlier | std::views::reverse) {
        if (Stages* siblings = siblingsOf(tree, other)) {
            const auto place = std::ranges::find(*siblings, other, &StageTree::name);
            if (place->children.empty()) {
                siblings->insert(std::next(place), {name});
            } else {
                place->children.insert(place->children.begin(), {name});
            }
            return;
        }
    }
    tree.insert(tree.begin(), {name});
}

} // namespace

Stages defaultStages(const Schema& schema, Diagnostics& problems) {
    Stages tree = coreStages();
    for (const StageType& stage : schema.stages) {
        if (siblingsOf(tree, stage.name) != nullptr) {
            problems.push_back({.path = {"pipeline"},
                                .message = fmt::format("every frame has a stage '{}' already", stage.name)});
            return tree;
        }
    }

    const std::vector<StageType> waiting =
        placeAll(tree, {schema.stages.begin(), schema.stages.end()}, schema);

    Names known;
    listInOrder(tree, known);
    for (const StageType& stage : waiting) {
        const bool isKnown = schema.stages.find(stage.anchor) != nullptr;
        problems.push_back(
            {.path = {"pipeline"},
             .message = fmt::format("the stage '{}' is anchored to '{}', which {}", stage.name, stage.anchor,
                                    isKnown ? "has no place itself" : "is unknown"),
             .fix = didYouMean(stage.anchor, known)});
    }
    return tree;
}

Stages completedStages(Stages own, const Names& used, const Schema& schema, Diagnostics& problems) {
    Diagnostics unplaced;
    Names order;
    listInOrder(defaultStages(schema, unplaced), order);

    // A stage that nothing runs on may still be what gives another its place.
    Names needed = used;
    for (std::size_t index = 0; index < needed.size(); ++index) {
        const StageType* stage =
            siblingsOf(own, needed[index]) == nullptr ? schema.stages.find(needed[index]) : nullptr;
        if (stage != nullptr && schema.stages.find(stage->anchor) != nullptr &&
            std::ranges::count(needed, stage->anchor) == 0) {
            needed.push_back(stage->anchor);
        }
    }

    // Those whose anchors are there come first, since others may be anchored to them.
    std::vector<StageType> anchored;
    std::ranges::copy_if(schema.stages, std::back_inserter(anchored), [&](const StageType& stage) {
        return std::ranges::count(needed, stage.name) > 0 && siblingsOf(own, stage.name) == nullptr;
    });
    placeAll(own, std::move(anchored), schema);

    for (std::size_t index = 0; index < order.size(); ++index) {
        const std::string& name = order[index];
        if (std::ranges::count(needed, name) == 0 || siblingsOf(own, name) != nullptr) {
            continue;
        }
        if (const StageType* stage = schema.stages.find(name);
            stage == nullptr || !placeByAnchor(own, *stage, schema)) {
            placeByDefaultOrder(own, name, std::span(order).first(index));
        }
    }

    // An anchor may be a stage that only the project's tree has.
    std::vector<StageType> waiting;
    std::ranges::copy_if(schema.stages, std::back_inserter(waiting), [&](const StageType& stage) {
        return std::ranges::count(order, stage.name) == 0 && siblingsOf(own, stage.name) == nullptr;
    });
    if (!placeAll(own, std::move(waiting), schema).empty()) {
        std::ranges::move(unplaced, std::back_inserter(problems));
    }
    return own;
}

} // namespace diorama
