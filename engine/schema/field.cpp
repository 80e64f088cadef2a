#include "engine/schema/field.h"

#include "assets/files.h"
#include "engine/schema/near_miss.h"
#include "engine/schema/overloaded.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fast_float/fast_float.h>
#include <limits>

namespace diorama {
namespace {

using Decoded = tl::expected<FieldValue, Diagnostic>;

tl::unexpected<Diagnostic> refuse(std::string message, std::string fix = {}) {
    return tl::unexpected(Diagnostic{.message = std::move(message), .fix = std::move(fix)});
}

tl::unexpected<Diagnostic> expected(std::string_view what, const Value& found, std::string fix = {}) {
    return refuse(fmt::format("expected {}, found {}", what, describe(found)), std::move(fix));
}

bool isQuotedNumber(const Value& value) {
    const std::string_view text = value.text();
    double number = 0;
    return !text.empty() && fast_float::from_chars(text.data(), text.data() + text.size(), number).ptr ==
                                text.data() + text.size();
}

/// The numbers that a field takes.
class Range {
public:
    Range(std::optional<double> min, std::optional<double> max)
        : min_(std::max(min.value_or(-kLargest), -kLargest)),
          max_(std::min(max.value_or(kLargest), kLargest)) {}

    bool holds(const Value& value) const {
        return value.isNumber() && value.number() >= min_ && value.number() <= max_;
    }

private:
    static constexpr double kLargest = std::numeric_limits<float>::max();

    double min_;
    double max_;
};

tl::expected<double, Diagnostic> numberIn(const Value& value, std::optional<double> min,
                                          std::optional<double> max) {
    if (Range(min, max).holds(value)) {
        return value.number();
    }
    if (!value.isNumber()) {
        return expected("a number", value, isQuotedNumber(value) ? "remove the quotes" : "");
    }

    const double number = value.number();
    if (std::isnan(number) || std::abs(number) > std::numeric_limits<float>::max()) {
        return refuse(fmt::format("{} is beyond what a 32-bit float holds", value.digits()));
    }

    if (min && max) {
        return refuse(fmt::format("must be from {} to {}, but is {}", *min, *max, value.digits()));
    }
    return refuse(fmt::format("must be at {} {}, but is {}", min ? "least" : "most", min ? *min : *max,
                              value.digits()));
}

tl::expected<glm::vec4, Diagnostic> lanesIn(const Value& list, std::optional<double> min,
                                            std::optional<double> max) {
    glm::vec4 lanes(1);
    glm::length_t lane = 0;
    const Range range(min, max);
    for (const Value& item : list.items()) {
        if (!range.holds(item)) {
            return tl::unexpected(numberIn(item, min, max).error());
        }
        lanes[lane++] = static_cast<float>(item.number());
    }
    return lanes;
}

Decoded decodeInt(const Field& field, const Value& value) {
    if (value.number() != std::floor(value.number())) {
        return expected("a whole number", value);
    }

    using Limits = std::numeric_limits<int>;
    return numberIn(value, field.min, field.max)
        .and_then([&](double) { return numberIn(value, Limits::min(), Limits::max()); })
        .map([](double number) { return FieldValue(static_cast<int>(number)); });
}

template <glm::length_t N>
Decoded decodeVector(const Field& field, const Value& value) {
    if (value.items().size() != N) {
        return expected(fmt::format("a list of {} numbers", N), value);
    }
    return lanesIn(value, field.min, field.max).map([](glm::vec4 lanes) {
        return FieldValue(glm::vec<N, float>(lanes));
    });
}

Decoded decodeColor(const Value& value) {
    if (const std::string_view text = value.text(); text.size() == 7 && text.front() == '#') {
        unsigned rgb = 0;
        if (std::from_chars(text.data() + 1, text.data() + 7, rgb, 16).ptr == text.data() + 7) {
            return Color{glm::vec4(rgb >> 16, (rgb >> 8) & 255, rgb & 255, 255) / 255.0f};
        }
    }
    if (value.items().size() != 3 && value.items().size() != 4) {
        return expected("a colour as [r, g, b], [r, g, b, a] or \"#rrggbb\"", value);
    }
    return lanesIn(value, 0, 1).map([](glm::vec4 rgba) { return FieldValue(Color{rgba}); });
}

Decoded decodeEnum(const Field& field, const Value& value) {
    const auto choice = std::ranges::find(field.choices, value.text());
    if (choice == field.choices.end()) {
        return expected(fmt::format("one of {}", fmt::join(field.choices, ", ")), value,
                        didYouMean(value.text(), field.choices));
    }
    return static_cast<int>(choice - field.choices.begin());
}

Decoded within(std::string step, Diagnostic fault) {
    fault.path.insert(fault.path.begin(), std::move(step));
    return tl::unexpected(std::move(fault));
}

Decoded decodeList(const Field& field, const Value& value) {
    if (!value.isList()) {
        return expected("a list", value);
    }

    std::vector<Value> items;
    for (const Value& item : value.items()) {
        const Decoded decoded = field.item().decode(item);
        if (!decoded) {
            return within(itemKey(item, items.size()), decoded.error());
        }
        items.push_back(field.item().encode(*decoded));
    }

    if (field.type != FieldType::List) {
        std::ranges::stable_sort(items, {}, [](const Value& item) { return item["time"].number(); });
    }
    return Value::list(std::move(items));
}

Decoded decodeRecord(const Field& field, const Value& value) {
    if (!value.isObject()) {
        return expected("an object", value);
    }

    std::vector<Member> members;
    for (const Field& part : *field.parts) {
        const Decoded decoded = part.decode(value[part.name]);
        if (!decoded) {
            return within(part.name, decoded.error());
        }
        if (Value encoded = part.encode(*decoded); !encoded.isNull()) {
            members.push_back({part.name, std::move(encoded)});
        }
    }
    return Value::object(std::move(members));
}

Value encodeLanes(const glm::vec4& lanes, int count) {
    return Value::numbers(std::span(glm::value_ptr(lanes), count));
}

} // namespace

Decoded Field::decode(const Value& value) const {
    if (value.isNull()) {
        return initial;
    }

    switch (type) {
    case FieldType::Bool:
        return value.isBool() ? Decoded(value.flag()) : expected("true or false", value);
    case FieldType::Int:
        return decodeInt(*this, value);
    case FieldType::Float:
        return numberIn(value, min, max).map([&](double number) {
            return std::holds_alternative<double>(initial) ? FieldValue(number)
                                                           : FieldValue(static_cast<float>(number));
        });
    case FieldType::Vec2:
        return decodeVector<2>(*this, value);
    case FieldType::Vec3:
        return decodeVector<3>(*this, value);
    case FieldType::Vec4:
        return decodeVector<4>(*this, value);
    case FieldType::Color:
        return decodeColor(value);
    case FieldType::Enum:
        return decodeEnum(*this, value);
    case FieldType::Entity:
        return value["entity"].isText() ? Decoded(EntityRef{std::string(value["entity"].text())})
                                        : expected("a reference, {\"entity\": ID}", value);
    case FieldType::Group:
        return value.isObject() ? Decoded(FieldValue(value)) : expected("an object", value);
    case FieldType::List:
    case FieldType::Curve:
    case FieldType::Gradient:
        return decodeList(*this, value);
    case FieldType::Record:
        return decodeRecord(*this, value);
    case FieldType::Table:
        if (isPacked && !value.isObject() && value != Value::list({})) {
            return expected("an object", value);
        }
        return takesPlainValues || value.isList() || value.isObject()
                   ? Decoded(FieldValue(value))
                   : expected("an object or a list", value);
    case FieldType::Asset:
        if (value.text().size() > kLongestPath) {
            return refuse(fmt::format("a path may have at most {} bytes", kLongestPath));
        }
        break;
    case FieldType::Text:
        break;
    }
    return value.isText() ? Decoded(std::string(value.text())) : expected(asset ? "a path" : "text", value);
}

Value Field::encode(const FieldValue& value) const {
    return std::visit(
        Overloaded{
            [](std::monostate) { return Value(); },
            [&](int number) { return type == FieldType::Enum ? Value(choices.at(number)) : Value(number); },
            [](const glm::vec2& vector) { return encodeLanes(glm::vec4(vector, 0, 0), 2); },
            [](const glm::vec3& vector) { return encodeLanes(glm::vec4(vector, 0), 3); },
            [](const glm::vec4& vector) { return encodeLanes(vector, 4); },
            [](const Color& color) { return encodeLanes(color.rgba, color.rgba.a == 1 ? 3 : 4); },
            [](const EntityRef& ref) {
                return ref.id.empty() ? Value() : Value::object({{"entity", ref.id}});
            },
            [](const auto& plain) { return Value(plain); }},
        value);
}

const Field* findField(const Fields& fields, std::string_view name) {
    const auto found = std::ranges::find(fields, name, &Field::name);
    return found != fields.end() ? &*found : nullptr;
}

const Field* findField(const Fields& fields, PathView path) {
    const Field* field = path.empty() ? nullptr : findField(fields, path.front());
    for (std::size_t step = 1; field != nullptr && step < path.size(); ++step) {
        field = field->part(path[step]);
    }
    return field;
}

const Field* Field::part(std::string_view key) const {
    if (!parts) {
        return nullptr;
    }
    return isList() ? &item() : findField(*parts, key);
}

void Field::setInitial(FieldValue value) {
    initial = std::move(value);
    if (type != FieldType::Record) {
        return;
    }

    Fields changed = *parts;
    for (Field& member : changed) {
        member.setInitial(member.decode(std::get<Value>(initial)[member.name]).value_or(member.initial));
    }
    parts = std::make_shared<const Fields>(std::move(changed));
}

} // namespace diorama
