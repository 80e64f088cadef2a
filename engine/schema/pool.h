#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <vector>

namespace diorama {

/// Holds components of a type that its user doesn't know. They never move.
class Pool {
public:
    struct Slot {
        std::uint32_t index = 0;
        void* data = nullptr;
    };

    virtual ~Pool() = default;

    /// Makes a component with its default values.
    virtual Slot add() = 0;
    virtual void remove(std::uint32_t index) = 0;
};

template <class T>
class TypedPool final : public Pool {
public:
    /// `make` gives a component its defaults, where T's own constructor doesn't.
    explicit TypedPool(std::function<T()> make = {}) : make_(std::move(make)) {}

    Slot add() override {
        const bool isNew = free_.empty();
        const auto index = isNew ? static_cast<std::uint32_t>(items_.size()) : free_.back();
        std::optional<T>& item = isNew ? items_.emplace_back() : items_[index];
        if (!isNew) {
            free_.pop_back();
        }
        return {index, make_ ? &item.emplace(make_()) : &item.emplace()};
    }

    void remove(std::uint32_t index) override {
        items_[index].reset();
        free_.push_back(index);
    }

private:
    std::function<T()> make_;
    std::deque<std::optional<T>> items_;
    std::vector<std::uint32_t> free_;
};

} // namespace diorama
