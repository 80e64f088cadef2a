#pragma once

#include "engine/schema/near_miss.h"

#include <algorithm>
#include <deque>
#include <ranges>
#include <stdexcept>
#include <utility>

namespace diorama {

/// What a built-in description is called once a project has taken its name.
inline constexpr std::string_view kHiddenPrefix = "builtin:";

inline std::string hiddenName(std::string_view name) {
    return std::string(kHiddenPrefix).append(name);
}

/// Has a description go on meaning the built-in one of its own kind that had this name.
template <class T>
void followHiding(T& /*description*/, const std::string& /*name*/) {}

/// Descriptions with unique names, in the order of their adding. They never move.
template <class T>
class Catalog {
public:
    /// It hides a built-in one of that name. Throws std::invalid_argument if any other has the name.
    T& add(T item) {
        if (!isFree(item.name)) {
            throw std::invalid_argument("the name '" + item.name + "' is already taken");
        }

        if (T* hidden = find(item.name)) {
            hidden->name = hiddenName(item.name);
            for (T& builtin : builtins()) {
                followHiding(builtin, item.name);
            }
        }
        return items_.emplace_back(std::move(item));
    }

    bool isFree(std::string_view name) const {
        return std::ranges::count(items_ | std::views::drop(builtinCount_), name, &T::name) == 0;
    }

    /// Those that were added so far are the built-in ones.
    void markAsBuiltin() { builtinCount_ = items_.size(); }
    auto builtins() { return items_ | std::views::take(builtinCount_); }

    /// What the built-in one of that name is called now.
    std::string builtinName(const std::string& name) const {
        return find(hiddenName(name)) != nullptr ? hiddenName(name) : name;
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
    std::size_t builtinCount_ = 0;
};

} // namespace diorama
