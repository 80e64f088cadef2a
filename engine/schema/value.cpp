#include "engine/schema/value.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <fast_float/fast_float.h>
#include <fmt/compile.h>
#include <memory>

namespace diorama {
namespace {

/// A double holds any decimal with this many digits.
constexpr std::size_t kSafeDigits = 15;

/// The digits that matter, so that 1.50e3 and 1500 compare equal.
std::string significantDigits(std::string_view number) {
    std::string digits;
    for (const char letter : number.substr(0, number.find_first_of("eE"))) {
        if (letter >= (digits.empty() ? '1' : '0') && letter <= '9') {
            digits += letter;
        }
    }
    digits.erase(digits.find_last_not_of('0') + 1);
    return digits;
}

} // namespace

Value Value::withBlock(Tag tag, std::size_t count, std::size_t partSize) {
    auto* block =
        new (::operator new(sizeof(Block) + count * partSize)) Block{1, static_cast<std::uint32_t>(count)};
    Value value;
    value.bits_ = tagged(tag) | std::bit_cast<std::uintptr_t>(block);
    return value;
}

template <class Part>
Value Value::holding(Tag tag, std::span<Part> parts) {
    Value value = withBlock(tag, parts.size(), sizeof(Part));
    std::uninitialized_move(parts.begin(), parts.end(), value.parts<std::remove_const_t<Part>>().data());
    return value;
}

void Value::release() noexcept {
    // The last owner needs no locked instruction, and most values have only one.
    std::atomic<std::uint32_t>& owners = block().owners;
    if (owners.load(std::memory_order_acquire) != 1 && owners.fetch_sub(1, std::memory_order_acq_rel) != 1) {
        return;
    }

    if (isList()) {
        std::ranges::destroy(parts<Value>());
    } else if (isObject()) {
        std::ranges::destroy(parts<Member>());
    }
    ::operator delete(&block());
}

Value::Value(float number) {
    std::array<char, 32> text{};
    const char* end = std::to_chars(text.data(), text.data() + text.size(), number + 0.0f).ptr;
    double shortest = 0;
    fast_float::from_chars(text.data(), end, shortest);
    *this = shortest;
}

Value::Value(std::string_view text) : Value(holding(Tag::Text, std::span(text))) {}

Value Value::object(std::vector<Member> members) {
    return taking(members);
}

Value Value::taking(std::span<Value> items) {
    return holding(Tag::List, items);
}

Value Value::taking(std::span<Member> members) {
    return holding(Tag::Object, members);
}

Value Value::taking(std::span<MemberDraft> members) {
    Value value = withBlock(Tag::Object, members.size(), sizeof(Member));

    // It counts only those that are made, in case there is no memory for a key.
    value.block().size = 0;
    for (MemberDraft& draft : members) {
        new (std::to_address(value.parts<Member>().end()))
            Member{std::string(draft.key), std::move(draft.value)};
        ++value.block().size;
    }
    return value;
}

Value Value::texts(std::span<const std::string> texts) {
    return list({texts.begin(), texts.end()});
}

Value Value::numbers(std::span<const float> numbers) {
    return list({numbers.begin(), numbers.end()});
}

Value Value::exactNumber(std::string_view digits, double nearest) {
    Value value(nearest + 0.0);
    const auto isExponent = [](char letter) { return letter == 'e' || letter == 'E'; };
    if (digits.size() <= kSafeDigits && std::ranges::none_of(digits, isExponent)) {
        return value;
    }

    // A long whole number also keeps its form, since readers treat 1e+20 as another type.
    const bool whole = digits.find_first_of(".eE") == std::string_view::npos;
    const std::string shortest = value.digits();
    const bool losesDigits =
        shortest != digits && (whole || significantDigits(shortest) != significantDigits(digits));
    return losesDigits ? holding(Tag::Digits, std::span(digits)) : value;
}

double Value::nearestToDigits() const {
    double nearest = 0;
    fast_float::from_chars(letters().data(), letters().data() + letters().size(), nearest);
    return nearest;
}

std::string Value::digits() const {
    std::string text;
    appendDigits(text);
    return text;
}

void Value::appendDigits(std::string& out) const {
    if (tag() == Tag::Digits) {
        out += letters();
        return;
    }

    std::array<char, 32> text{};
    const double plain = number() + 0.0;
    const bool isWhole = std::abs(plain) < 1e9 && plain == static_cast<int>(plain);
    const char* end = isWhole
                          ? std::to_chars(text.data(), text.data() + text.size(), static_cast<int>(plain)).ptr
                          : fmt::format_to(text.data(), FMT_COMPILE("{}"), plain);
    out.append(text.data(), end - text.data());
}

Value Value::with(std::string_view key, Value value, std::string_view before) const {
    std::vector<Member> changed(members().begin(), members().end());
    if (const auto existing = std::ranges::find(changed, key, &Member::key); existing != changed.end()) {
        existing->value = std::move(value);
    } else {
        const auto place = before.empty() ? changed.end() : std::ranges::find(changed, before, &Member::key);
        changed.insert(place, {std::string(key), std::move(value)});
    }
    return object(std::move(changed));
}

Value Value::without(std::string_view key) const {
    if (find(key) == nullptr) {
        return *this;
    }

    std::vector<Member> rest(members().begin(), members().end());
    std::erase_if(rest, [&](const Member& member) { return member.key == key; });
    return object(std::move(rest));
}

bool Value::operator==(const Value& other) const {
    if (kind() != other.kind() || hasBlock() != other.hasBlock()) {
        return false;
    }
    if (hasBlock() && bits_ == other.bits_) {
        return true;
    }

    switch (kind()) {
    case Kind::Number:
        return hasBlock() ? letters() == other.letters() : number() == other.number();
    case Kind::Text:
        return text() == other.text();
    case Kind::List:
        return std::ranges::equal(items(), other.items());
    case Kind::Object:
        return std::ranges::equal(members(), other.members());
    default:
        return flag() == other.flag();
    }
}

std::string shortText(const Value& value) {
    std::vector<std::string> parts;
    for (const Value& item : value.items()) {
        parts.push_back(shortText(item));
    }
    for (const auto& [key, member] : value.members()) {
        parts.push_back(key + " " + shortText(member));
    }

    if (value.isList() || value.isObject()) {
        return value.isList() ? fmt::format("[{}]", fmt::join(parts, ", "))
                              : fmt::to_string(fmt::join(parts, ", "));
    }
    if (value.isNumber()) {
        return fmt::format("{:.6g}", value.number());
    }
    return value.isText() ? std::string(value.text()) : describe(value);
}

std::string describe(const Value& value) {
    switch (value.kind()) {
    case Value::Kind::Bool:
        return value.flag() ? "true" : "false";
    case Value::Kind::Number:
        return "the number " + value.digits();
    case Value::Kind::Text:
        return fmt::format("the text \"{:.60}\"", value.text());
    case Value::Kind::List:
        return value.items().empty() ? "an empty list" : fmt::format("a list of {}", value.items().size());
    case Value::Kind::Object:
        return "an object";
    default:
        return "null";
    }
}

} // namespace diorama
