#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

namespace diorama {

/// Holds components of a type that its user doesn't know, in pages. They never move, and each lasts until its
/// last owner has released it.
class Pool {
public:
    /// Numbered from 1.
    using Slot = std::uint32_t;
    static constexpr Slot kNone = 0;

    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    virtual ~Pool() = default;

    void* at(Slot slot) const { return pages_[slot / kPageSize] + slot % kPageSize * stride_; }

    /// Makes a component with its default values, and one owner.
    Slot add();
    void retain(Slot slot) { ++owners_[slot]; }
    void release(Slot slot);
    std::uint32_t ownersOf(Slot slot) const { return owners_[slot]; }

protected:
    static constexpr std::size_t kPageSize = 128;

    explicit Pool(std::size_t stride) : stride_(stride) {}
    void destroyAll();

private:
    /// Gives room for kPageSize components, which lasts as long as this.
    virtual std::byte* addPage() = 0;
    virtual void construct(void* place) const = 0;
    virtual void destroy(void* component) const = 0;

    std::size_t stride_;
    std::vector<std::byte*> pages_;
    std::vector<std::uint32_t> owners_{0};
    std::vector<Slot> free_;
};

template <class T>
class TypedPool final : public Pool {
public:
    /// `make` gives a component its defaults, where T's own constructor doesn't.
    explicit TypedPool(std::function<T()> make = {}) : Pool(sizeof(T)), make_(std::move(make)) {}
    ~TypedPool() override { destroyAll(); }

private:
    struct Page {
        alignas(T) std::array<std::byte, kPageSize * sizeof(T)> bytes;
    };

    std::byte* addPage() override {
        return storage_.emplace_back(std::make_unique_for_overwrite<Page>())->bytes.data();
    }

    void construct(void* place) const override {
        if (make_) {
            new (place) T(make_());
        } else {
            new (place) T();
        }
    }

    void destroy(void* component) const override { std::destroy_at(static_cast<T*>(component)); }

    std::function<T()> make_;
    std::vector<std::unique_ptr<Page>> storage_;
};

} // namespace diorama
