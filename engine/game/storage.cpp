#include "engine/game/storage.h"

namespace diorama {

namespace {

constexpr std::size_t kMostStoredBytes = 1 << 20;

/// About as many as its JSON has.
std::size_t bytesOf(const Value& value) {
    std::size_t bytes = value.isText() ? value.text().size() + 3 : 8;
    for (const Value& item : value.items()) {
        bytes += bytesOf(item);
    }
    for (const Member& member : value.members()) {
        bytes += member.key.size() + 4 + bytesOf(member.value);
    }
    return bytes;
}

} // namespace

const Value& Storage::all() {
    if (!all_) {
        const auto& read = world_.services().readStorage;
        const Result<Value> stored = read ? read() : Value::object({});
        if (!stored) {
            world_.warnCaller(stored.error());
        }
        all_ = stored.value_or(Value::object({}));
    }
    return *all_;
}

Value Storage::get(std::string_view key) {
    return all()[key];
}

void Storage::set(const std::string& key, const Value& value) {
    if (all()[key] == value) {
        return;
    }

    const Value changed = value.isNull() ? all().without(key) : all().with(key, value);
    if (const std::size_t bytes = bytesOf(changed); bytes > kMostStoredBytes) {
        throw std::invalid_argument(fmt::format("the storage would hold {} KiB, and the limit is {} KiB",
                                                bytes >> 10, kMostStoredBytes >> 10));
    }

    // A full disk must not end the game, and the next change tries again.
    all_ = changed;
    if (const auto& write = world_.services().writeStorage) {
        write(changed).or_else(
            [&](const std::string& cause) { world_.warnCaller("the storage was not saved: " + cause); });
    }
}

} // namespace diorama
