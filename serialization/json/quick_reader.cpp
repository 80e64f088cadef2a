#include "serialization/json/quick_reader.h"

#include <simdjson.h>

#include "assets/utf8.h"
#include <algorithm>
#include <array>
#include <charconv>
#include <unordered_set>

namespace diorama {
namespace {

using JsonKind = simdjson::ondemand::json_type;

/// What a text has that only the other reader takes, or explains.
struct NotPlain {};

/// Lets equal values that were read lately share their memory, as the meshes and materials of a scene mostly
/// can.
class RecentValues {
public:
    Value text(std::string_view text) {
        Value& recent = slotFor(std::hash<std::string_view>()(text));
        return recent.isText() && recent.text() == text ? recent : recent = Value(text);
    }

    /// The parts have been through here too, so equal ones are mostly identical.
    Value list(std::span<Value> items) {
        std::uint64_t hash = 1;
        for (const Value& item : items) {
            hash = mixed(hash, item);
        }

        Value& recent = slotFor(hash);
        return recent.isList() && std::ranges::equal(recent.items(), items, areIdentical)
                   ? recent
                   : recent = Value::taking(items);
    }

    Value object(std::span<Member> members) {
        std::uint64_t hash = 2;
        for (const Member& member : members) {
            hash = mixed(hash + member.key.size(), member.value);
        }

        const auto isSame = [](const Member& a, const Member& b) {
            return areIdentical(a.value, b.value) && a.key == b.key;
        };
        Value& recent = slotFor(hash);
        return recent.isObject() && std::ranges::equal(recent.members(), members, isSame)
                   ? recent
                   : recent = Value::taking(members);
    }

private:
    static constexpr int kSlotBits = 10;
    static constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;

    static bool areIdentical(const Value& a, const Value& b) {
        return a.kind() == b.kind() && a.identity() == b.identity();
    }
    static std::uint64_t mixed(std::uint64_t hash, const Value& part) {
        return std::rotl((hash ^ part.identity().first) * kGoldenRatio, 29);
    }
    Value& slotFor(std::uint64_t hash) { return slots_[hash * kGoldenRatio >> (64 - kSlotBits)]; }

    std::vector<Value> slots_ = std::vector<Value>(1 << kSlotBits);
};

class QuickReader {
public:
    QuickReader(std::string_view text, const ItemSink& sink) : text_(text), sink_(sink) {}

    Value read(simdjson::ondemand::value json, std::size_t depth) {
        switch (JsonKind(json.type())) {
        case JsonKind::object:
            return readObject(json, depth + 1);
        case JsonKind::array:
            return readList(json, depth + 1);
        case JsonKind::string:
            return readText(json);
        case JsonKind::number:
            return readNumber(json);
        case JsonKind::boolean:
            return bool(json.get_bool());
        default:
            return tokenOf(json) == "null" ? Value() : throw NotPlain();
        }
    }

private:
    /// The text from just after an opening quote, if it has no escape. That spares simdjson a copy of it.
    static std::optional<std::string_view> withoutEscapes(const char* first) {
        const char* end = first;
        while (*end != '"' && *end != '\\') {
            ++end;
        }
        return *end == '"' ? std::optional(std::string_view(first, end)) : std::nullopt;
    }

    static std::string_view tokenOf(simdjson::ondemand::value& json) {
        std::string_view token = json.raw_json_token();
        while (token.back() == ' ' || token.back() == '\n' || token.back() == '\r' || token.back() == '\t') {
            token.remove_suffix(1);
        }
        return token;
    }

    Value readText(simdjson::ondemand::value& json) {
        const std::optional<std::string_view> plain = withoutEscapes(json.raw_json_token().data() + 1);
        if (!plain) {
            return recent_.text(std::string_view(json.get_string()));
        }

        // If it were left unread and a colon followed, simdjson would take it for a key and skip the rest.
        return json.get_raw_json_string().error() ? throw NotPlain() : recent_.text(*plain);
    }

    /// simdjson only finds the token here, since it lets some faulty numbers pass.
    static Value readNumber(simdjson::ondemand::value& json) {
        const std::string_view token = tokenOf(json);
        const std::string_view digits = token.substr(token.front() == '-' ? 1 : 0);
        const auto isDigitAt = [&](std::size_t place) {
            return place < digits.size() && digits[place] >= '0' && digits[place] <= '9';
        };
        const std::size_t point = std::ranges::find(digits, '.') - digits.begin();

        double number = 0;
        const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), number);
        const bool isJson = isDigitAt(0) && (digits[0] != '0' || !isDigitAt(1)) &&
                            (point == digits.size() || isDigitAt(point + 1));
        return isJson && error == std::errc() && end == token.data() + token.size()
                   ? Value::exactNumber(token, number)
                   : throw NotPlain();
    }

    static void checkDepth(std::size_t depth) {
        if (depth > kDeepestNesting) {
            throw NotPlain();
        }
    }

    Value readList(simdjson::ondemand::value& json, std::size_t depth) {
        checkDepth(depth);
        const std::size_t first = items_.size();
        for (simdjson::ondemand::value item : json.get_array()) {
            Value value = read(item, depth);
            items_.push_back(std::move(value));
        }

        Value list = recent_.list(std::span(items_).subspan(first));
        items_.resize(first);
        return list;
    }

    Value readObject(simdjson::ondemand::value& json, std::size_t depth) {
        checkDepth(depth);
        const std::size_t first = members_.size();
        for (auto field : json.get_object()) {
            const std::optional<std::string_view> plain =
                withoutEscapes(simdjson::ondemand::raw_json_string(field.key()).raw());
            const std::string_view key = plain ? *plain : std::string_view(field.unescaped_key());
            simdjson::ondemand::value member = field.value();
            const bool isForSink =
                depth == 1 && sink_.take && key == sink_.list && JsonKind(member.type()) == JsonKind::array;
            Value value = isForSink ? streamToSink(member) : read(member, depth);
            members_.emplace_back(std::string(key), std::move(value));
        }

        const std::span<Member> members = std::span(members_).subspan(first);
        Value object = hasRepeatedKey(members) ? throw NotPlain() : recent_.object(members);
        members_.erase(members_.begin() + static_cast<std::ptrdiff_t>(first), members_.end());
        return object;
    }

    Value streamToSink(simdjson::ondemand::value& list) {
        for (simdjson::ondemand::value item : list.get_array()) {
            const std::size_t offset = item.raw_json_token().data() - text_.data();
            sink_.take(read(item, 2), offset);
        }
        return Value::list({});
    }

    static bool hasRepeatedKey(std::span<const Member> members) {
        if (members.size() < kFewKeys) {
            return std::ranges::any_of(members, [&](const Member& member) {
                return std::ranges::find(members.data(), &member, member.key, &Member::key) != &member;
            });
        }

        std::unordered_set<std::string_view> keys;
        return !std::ranges::all_of(members,
                                    [&](const Member& member) { return keys.insert(member.key).second; });
    }

    std::string_view text_;
    const ItemSink& sink_;
    RecentValues recent_;

    /// The parts so far of the lists and objects that are open.
    std::vector<Value> items_;
    std::vector<Member> members_;
};

} // namespace

static_assert(SourceMap::kPadding >= simdjson::SIMDJSON_PADDING);

std::optional<Value> readQuickly(const SourceMap& source, const ItemSink& sink) {
    std::string_view text = source.text();
    text = withoutByteOrderMark(text);
    if (text.empty()) {
        return std::nullopt;
    }

    try {
        simdjson::ondemand::parser parser;
        simdjson::ondemand::document document =
            parser.iterate(text.data(), text.size(), text.size() + SourceMap::kPadding);
        Value value = QuickReader(text, sink).read(document.get_value(), 0);
        const bool isAtEnd = document.current_location().error() == simdjson::OUT_OF_BOUNDS;
        return isAtEnd ? std::optional(std::move(value)) : std::nullopt;
    } catch (const simdjson::simdjson_error&) {
        return std::nullopt;
    } catch (const NotPlain&) {
        return std::nullopt;
    }
}

} // namespace diorama
