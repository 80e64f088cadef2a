#include "engine/schema/value.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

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

Value::Value(float number) {
    std::array<char, 32> text{};
    const char* end = std::to_chars(text.data(), text.data() + text.size(), number + 0.0f).ptr;

    double shortest = 0;
    std::from_chars(text.data(), end, shortest);
    data_ = shortest;
}

Value Value::list(std::vector<Value> items) {
    Value value;
    value.data_ = std::make_shared<const std::vector<Value>>(std::move(items));
    return value;
}

Value Value::object(std::vector<Member> members) {
    Value value;
    value.data_ = std::make_shared<const std::vector<Member>>(std::move(members));
    return value;
}

Value Value::texts(std::span<const std::string> texts) {
    return list({texts.begin(), texts.end()});
}

Value Value::numbers(std::span<const float> numbers) {
    return list({numbers.begin(), numbers.end()});
}

Value Value::exactNumber(std::string_view digits, double nearest) {
    Value value(nearest);
    const bool plainlyFits =
        digits.size() <= kSafeDigits && digits.find_first_of("eE") == std::string_view::npos;
    if (plainlyFits) {
        return value;
    }

    // A long whole number also keeps its form, since readers treat 1e+20 as another type.
    const bool whole = digits.find_first_of(".eE") == std::string_view::npos;
    const std::string shortest = value.digits();
    if (whole ? shortest != digits : significantDigits(shortest) != significantDigits(digits)) {
        value.data_ = std::make_shared<const LongNumber>(LongNumber{std::string(digits), nearest});
    }
    return value;
}

Value::Kind Value::kind() const {
    constexpr std::array kinds{Kind::Null, Kind::Bool, Kind::Number, Kind::Number,
                               Kind::Text, Kind::List, Kind::Object};
    return kinds[data_.index()];
}

bool Value::flag() const {
    const auto* flag = std::get_if<bool>(&data_);
    return flag != nullptr && *flag;
}

double Value::number() const {
    if (const auto* number = std::get_if<double>(&data_)) {
        return *number;
    }
    const auto* longNumber = std::get_if<Shared<LongNumber>>(&data_);
    return longNumber != nullptr ? (*longNumber)->nearest : 0;
}

std::string_view Value::text() const {
    const auto* text = std::get_if<Shared<std::string>>(&data_);
    return text != nullptr ? **text : std::string_view();
}

std::span<const Value> Value::items() const {
    const auto* items = std::get_if<Shared<std::vector<Value>>>(&data_);
    return items != nullptr ? **items : std::span<const Value>();
}

std::span<const Member> Value::members() const {
    const auto* members = std::get_if<Shared<std::vector<Member>>>(&data_);
    return members != nullptr ? **members : std::span<const Member>();
}

std::string Value::digits() const {
    const auto* longNumber = std::get_if<Shared<LongNumber>>(&data_);
    return longNumber != nullptr ? (*longNumber)->digits : fmt::to_string(number() + 0.0);
}

const Value* Value::find(std::string_view key) const {
    for (const Member& member : members()) {
        if (member.key == key) {
            return &member.value;
        }
    }
    return nullptr;
}

Value Value::operator[](std::string_view key) const {
    const Value* member = find(key);
    return member != nullptr ? *member : Value();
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
    if (data_ == other.data_) {
        return true;
    }
    if (data_.index() != other.data_.index()) {
        return false;
    }

    switch (kind()) {
    case Kind::Number:
        return digits() == other.digits();
    case Kind::Text:
        return text() == other.text();
    case Kind::List:
        return std::ranges::equal(items(), other.items());
    case Kind::Object:
        return std::ranges::equal(members(), other.members());
    default:
        return false;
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
