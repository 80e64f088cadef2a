#include "tests/support/random_edits.h"

#include "tests/support/samples.h"

#include <random>

namespace diorama {

Edit editFrom(std::uint64_t seed) {
    std::mt19937_64 random(seed);
    const auto oneOf = [&]<class T>(std::initializer_list<T> options) {
        return *(options.begin() + random() % options.size());
    };

    const std::string id = oneOf({"a", "b", "c", "d", "e"});
    const std::string parent = oneOf({"", "", "a", "b", "c"});
    const std::string before = oneOf({"", "", "", "a", "b", "d"});
    const std::string key = oneOf({"0", "1", "k"});
    const auto set = [&](Path path, std::initializer_list<const char*> values) {
        return SetValue{id, std::move(path),
                        random() % 4 == 0 ? std::nullopt : std::optional(json(oneOf(values)))};
    };

    return oneOf.operator()<Edit>({
        InsertEntity{{{{.id = id, .policies = {"render"}}, parent}}, before},
        InsertEntity{{{{.id = id, .active = false}, parent}}},
        RemoveEntity{id},
        MoveEntity{id, parent, before},
        MoveEntity{id, parent},
        set({"active"}, {"false", "true", "'no'"}),
        set({"name"}, {"'Crate'", "7"}),
        set({oneOf({"notes", "tags"})}, {"'keep me'", "{'x': 1}"}),
        set({"policies"}, {"['render']", "['light', 'camera']", "['spatial']", "['rendr']", "[]", "3"}),
        set(fieldPath("transform", "position"), {"[1, 2, 3]", "[0, 4, 0]", "'up'"}),
        set(fieldPath("transform", "rotation"), {"[0, 90, 0]"}),
        set(fieldPath("mesh", "source"), {"'builtin:cone'", "'missing.glb'"}),
        set(fieldPath(oneOf({"mesh", "light"}), kEnabledKey), {"false"}),
        set(componentPath(oneOf({"mesh", "list"})),
            {"{'source': 'builtin:plane'}", "[{'x': 1}, {'x': 2}]", "5"}),
        set({kComponentsKey, "list", key, "x"}, {"9"}),
        InsertItem{id, componentPath("list"), key, json("{'x': 3}")},
        RemoveItem{id, componentPath("list"), key},
        MoveItem{id, componentPath("list"), key, oneOf({"", "0"})},
    });
}

} // namespace diorama
