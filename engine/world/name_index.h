#pragma once

#include "engine/schema/entity.h"

#include <map>
#include <string>
#include <vector>

namespace diorama {

/// Finds entities by name. Of several, it gives the one that has had the name longest.
class NameIndex {
public:
    void add(Entity entity, const std::string& name) {
        places_.resize(std::max<std::size_t>(places_.size(), entity.index + 1));
        places_[entity.index] = entities_.emplace(name, entity);
    }

    void remove(Entity entity) { entities_.erase(places_[entity.index]); }

    template <class Test>
    Entity find(std::string_view name, Test accepts) const {
        for (auto each = entities_.lower_bound(name); each != entities_.end() && each->first == name;
             ++each) {
            if (accepts(each->second)) {
                return each->second;
            }
        }
        return {};
    }

private:
    using Entities = std::multimap<std::string, Entity, std::less<>>;

    Entities entities_;
    std::vector<Entities::iterator> places_;
};

} // namespace diorama
