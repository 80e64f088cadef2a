#pragma once

#include "engine/schema/near_miss.h"

#include <deque>
#include <stdexcept>
#include <utility>

namespace diorama {

/// Descriptions with unique names, in the order of their adding. They never move.
template <class T>
class Catalog {
public:
    /// Throws std::invalid_argument if the name is taken.
    T& add(T item) {
        if (find(item.name) != nullptr) {
            throw std::invalid_argument("the name '" + item.name + "' is already taken");
        }
        return items_.emplace_back(std::move(item));
    }

    const T* find(std::string_view name) const {
        for (const T& item : items_) {
            if (item.name == name) {
                return &item;
            }
        }
        return nullptr;
    }

    T* find(std::string_view name) { return const_cast<T*>(std::as_const(*this).find(name)); }

    std::string suggestionFor(std::string_view name) const {
        NearMiss search(name);
        for (const T& item : items_) {
            search.consider(item.name);
        }
        return search.suggestion();
    }

    const T& operator[](std::size_t index) const { return items_[index]; }
    T& operator[](std::size_t index) { return items_[index]; }
    std::size_t size() const { return items_.size(); }
    auto begin() const { return items_.begin(); }
    auto end() const { return items_.end(); }

private:
    std::deque<T> items_;
};

} // namespace diorama
