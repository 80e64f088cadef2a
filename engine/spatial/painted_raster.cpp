#include "engine/spatial/painted_raster.h"

#include "engine/world/world.h"

#include <cstdio>
#include <numeric>
#include <unordered_map>
#include <zlib.h>

namespace diorama {

namespace {

constexpr std::string_view kBase64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Cuts a stream of numbers of `from` bits into numbers of `to` bits. With `pads`, what is left over makes
/// one more.
std::vector<Bytef> regrouped(std::span<const Bytef> numbers, int from, int to, bool pads) {
    std::vector<Bytef> out;
    unsigned bits = 0;
    int count = 0;
    for (const Bytef number : numbers) {
        bits = bits << from | number;
        for (count += from; count >= to; count -= to) {
            out.push_back(static_cast<Bytef>(bits >> (count - to) & ((1U << to) - 1)));
        }
    }
    if (pads && count > 0) {
        out.push_back(static_cast<Bytef>(bits << (to - count) & ((1U << to) - 1)));
    }
    return out;
}

std::string packed(std::vector<std::int32_t> numbers) {
    std::adjacent_difference(numbers.begin(), numbers.end(), numbers.begin());
    uLongf size = compressBound(std::span(numbers).size_bytes());
    std::vector<Bytef> bytes(size);
    compress2(bytes.data(), &size, reinterpret_cast<const Bytef*>(numbers.data()),
              std::span(numbers).size_bytes(), 3);

    std::string text;
    for (const Bytef digit : regrouped(std::span(bytes).first(size), 8, 6, true)) {
        text += kBase64[digit];
    }
    return text;
}

/// Empty unless it holds just so many.
std::vector<std::int32_t> unpacked(std::string_view text, std::size_t count) {
    std::vector<Bytef> digits;
    for (const char letter : text) {
        digits.push_back(static_cast<Bytef>(kBase64.find(letter) & 63));
    }
    const std::vector<Bytef> bytes = regrouped(digits, 6, 8, false);

    std::vector<std::int32_t> numbers(count);
    uLongf size = std::span(numbers).size_bytes();
    if (uncompress(reinterpret_cast<Bytef*>(numbers.data()), &size, bytes.data(), bytes.size()) != Z_OK ||
        size != std::span(numbers).size_bytes()) {
        return {};
    }
    std::partial_sum(numbers.begin(), numbers.end(), numbers.begin(),
                     [](std::uint32_t a, std::uint32_t b) { return static_cast<std::int32_t>(a + b); });
    return numbers;
}

constexpr int kSide = Raster::kTileSide;

/// Channel by channel, and within that row by row.
std::size_t numberAt(glm::ivec2 place, int channel) {
    return static_cast<std::size_t>(channel * kSide + place.y % kSide) * kSide + place.x % kSide;
}

struct TileKey {
    glm::ivec2 size{0};
    glm::ivec2 tile{0};

    std::string text() const { return fmt::format("{}x{} {},{}", size.x, size.y, tile.x, tile.y); }
};

std::optional<TileKey> tileKeyOf(const std::string& text) {
    TileKey key;
    // NOLINTNEXTLINE(cert-err34-c, bugprone-unchecked-string-to-number-conversion): it is checked by writing
    // it again.
    std::sscanf(text.c_str(), "%4dx%4d %4d,%4d", &key.size.x, &key.size.y, &key.tile.x, &key.tile.y);
    const bool fits = key.size == glm::clamp(key.size, 2, kLargestRaster) &&
                      key.tile == glm::clamp(key.tile, glm::ivec2(0), (key.size - 1) / kSide);
    return fits && key.text() == text ? std::optional(key) : std::nullopt;
}

} // namespace

void PaintedRaster::update(const Value& strokes) {

    // Most often nearly all members are the very same, and in the same order.
    std::span<const Member> before = strokes_.members();
    std::span<const Member> after = strokes.members();
    std::unordered_map<std::string_view, Value> changes;
    for (std::size_t index = 0; index < before.size(); ++index) {
        if (index >= after.size() || before[index] != after[index]) {
            changes[before[index].key] = before[index].value;
        }
    }

    std::vector<Member> changed;
    for (std::size_t index = 0; index < after.size(); ++index) {
        if (index >= before.size() || before[index] != after[index]) {
            if (const auto old = changes.extract(after[index].key);
                !old || old.mapped() != after[index].value) {
                changed.push_back(after[index]);
            }
        }
    }
    for (const auto& [key, gone] : changes) {
        changed.push_back({std::string(key), {}});
    }

    const auto isOwn = [&](const Member& member) {
        return tileKeyOf(member.key).value_or(TileKey()).size == base_.size();
    };
    if (std::ranges::all_of(changed, isOwn)) {
        for (const auto& [key, text] : changed) {
            apply(key, text);
        }
    } else {
        start(strokes);
    }
    strokes_ = strokes;
}

void PaintedRaster::start(const Value& strokes) {
    damaged_.clear();
    ground_ = base_;

    std::vector<const Member*> own;
    for (const Member& member : strokes.members()) {
        if (const std::optional<TileKey> key = tileKeyOf(member.key); !key) {
            damaged_.insert(member.key);
        } else if (key->size == base_.size()) {
            own.push_back(&member);
        } else {
            resample(member.key, member.value);
        }
    }

    result_ = ground_;
    for (const Member* member : own) {
        apply(member->key, member->value);
    }
}

void PaintedRaster::apply(const std::string& key, const Value& text) {
    const glm::ivec2 tile = tileKeyOf(key)->tile;
    result_.takeTile(tile, ground_);
    damaged_.erase(key);

    const std::vector<std::int32_t> added = unpacked(text.text(), numberAt({0, 0}, base_.channels()));
    if (added.empty()) {
        if (!text.isNull()) {
            damaged_.insert(key);
        }
        return;
    }
    for (int channel = 0; channel < base_.channels(); ++channel) {
        result_.forEachIn(tile, [&](glm::ivec2 place) {
            result_.set(place, channel,
                        static_cast<float>(ground_.at(place, channel)) +
                            static_cast<float>(added[numberAt(place, channel)]));
        });
    }
}

void PaintedRaster::resample(const std::string& key, const Value& text) {
    const TileKey from = *tileKeyOf(key);
    const std::vector<std::int32_t> added = unpacked(text.text(), numberAt({0, 0}, base_.channels()));
    if (added.empty()) {
        damaged_.insert(key);
        return;
    }

    // Each tile adds its own samples' share of the interpolation, and its neighbours add theirs.
    const glm::vec2 scale = glm::vec2(from.size - 1) / glm::vec2(base_.size() - 1);
    const glm::ivec2 first = glm::max(glm::ivec2(glm::vec2(from.tile * kSide - 1) / scale), 0);
    const glm::ivec2 last =
        glm::min(glm::ivec2(glm::vec2((from.tile + 1) * kSide) / scale) + 1, base_.size() - 1);
    Raster::forEachPlace(first, last, [&](glm::ivec2 place) {
        const glm::vec2 exact = glm::vec2(place) * scale;
        Raster::forEachPlace(exact, glm::ivec2(exact) + 1, [&](glm::ivec2 sample) {
            if (sample / kSide != from.tile) {
                return;
            }

            const glm::vec2 nearness = 1.0f - glm::abs(glm::vec2(sample) - exact);
            for (int channel = 0; channel < base_.channels(); ++channel) {
                const float share =
                    static_cast<float>(added[numberAt(sample, channel)]) * nearness.x * nearness.y;
                ground_.set(place, channel, static_cast<float>(ground_.at(place, channel)) + share);
            }
        });
    });
}

Member PaintedRaster::strokeFor(const Raster& wanted, glm::ivec2 tile, bool overrides) const {
    std::vector<std::int32_t> added(numberAt({0, 0}, base_.channels()));
    for (int channel = 0; channel < base_.channels(); ++channel) {
        wanted.forEachIn(tile, [&](glm::ivec2 place) {
            added[numberAt(place, channel)] = wanted.at(place, channel) - ground_.at(place, channel);
        });
    }

    const bool isUntouched = std::ranges::count(added, 0) == std::ssize(added);
    return {TileKey{base_.size(), tile}.text(),
            isUntouched && !overrides ? Value() : Value(packed(std::move(added)))};
}

FieldShape<Value> strokesField() {
    return {{.type = FieldType::Table, .initial = Value()},
            [](const Value& strokes) { return FieldValue(strokes); },
            [](const FieldValue& strokes) { return std::get<Value>(strokes); }};
}

Diagnostic damagedStrokeError(const World& world, Entity entity, const Path& field, const std::string& key) {
    return {.entity = world.id(entity),
            .entityName = world.name(entity),
            .path = field / key,
            .message = "this tile is damaged, so it is left out",
            .fix = "take it from an earlier version of the scene, or delete it"};
}

} // namespace diorama
