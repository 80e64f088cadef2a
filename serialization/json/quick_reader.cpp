#include "serialization/json/quick_reader.h"

#include <simdjson.h>

#include "assets/utf8.h"
#include <algorithm>
#include <array>
#include <fast_float/fast_float.h>
#include <unordered_set>

namespace diorama {
namespace {

using JsonKind = simdjson::ondemand::json_type;

/// A shared value lies less deep than this, and nests less deeply, so that no use of it passes the limit.
constexpr std::ptrdiff_t kDeepestShared = kDeepestNesting / 2;

/// What a text has that only the other reader takes, or explains.
struct NotPlain {};

/// The text of the list or object that begins here, if that is short, has no other of its kind within, and is
/// no list of numbers. Otherwise it is empty, or it is cut short at a bracket inside a text.
std::string_view smallTextAt(std::string_view rest) {
    constexpr std::size_t kLongest = 320;
    if (rest.size() < 2 || rest[1] == '-' || (rest[1] >= '0' && rest[1] <= '9')) {
        return {};
    }

    const std::string_view text =
        rest.substr(0, rest.substr(0, kLongest).find(rest[0] == '{' ? '}' : ']') + 1);
    return text.find(rest[0], 1) == std::string_view::npos ? text : std::string_view();
}

bool endsOutsideTexts(std::string_view text) {
    return std::ranges::count(text, '"') % 2 == 0 && text.find('\\') == std::string_view::npos;
}

/// For one such as -12.5, with few enough digits that one division gives the nearest double.
std::optional<double> shortDecimal(std::string_view token) {
    constexpr std::size_t kMostLetters = 15;
    const std::string_view digits = token.substr(token.front() == '-' ? 1 : 0);
    if (token.size() > kMostLetters || digits.empty() || digits.front() == '.' || digits.back() == '.' ||
        (digits.size() > 1 && digits[0] == '0' && digits[1] != '.')) {
        return std::nullopt;
    }

    std::int64_t whole = 0;
    std::int64_t divisor = 0;
    for (const char letter : digits) {
        if (letter >= '0' && letter <= '9') {
            whole = 10 * whole + (letter - '0');
            divisor *= 10;
        } else if (letter == '.' && divisor == 0) {
            divisor = 1;
        } else {
            return std::nullopt;
        }
    }
    return static_cast<double>(token.front() == '-' ? -whole : whole) /
           static_cast<double>(std::max<std::int64_t>(divisor, 1));
}

} // namespace

/// One reading of one text.
class QuickPass {
public:
    QuickPass(QuickReader& reader, std::string_view text, const ItemSink& sink)
        : reader_(reader), text_(text), sink_(sink) {}

    Value read(simdjson::ondemand::value json, std::size_t depth) {
        switch (JsonKind(json.type())) {
        case JsonKind::object:
            return readShared<&QuickPass::readObject>(json, depth + 1);
        case JsonKind::array:
            return readShared<&QuickPass::readList>(json, depth + 1);
        case JsonKind::string:
            return readText(json);
        case JsonKind::number:
            return readNumber(json);
        case JsonKind::boolean:
            return bool(json.get_bool());
        default:
            if (tokenOf(json) != "null") {
                throw NotPlain();
            }
            return {};
        }
    }

private:
    /// simdjson skips a value that is left unread.
    template <auto Read>
    Value readShared(simdjson::ondemand::value& json, std::size_t depth) {
        checkDepth(depth);
        const bool mayShare = depth > 1 && std::cmp_less(depth, kDeepestShared);
        const std::string_view text =
            mayShare ? smallTextAt(text_.substr(json.raw_json_token().data() - text_.data())) : "";
        if (text.empty()) {
            return (this->*Read)(json, depth);
        }

        const std::size_t hash = std::hash<std::string_view>()(text);
        if (const auto* known =
                reader_.recent_.find(hash, [&](const auto& each) { return each.text == text; })) {
            return known->value;
        }

        Value value = (this->*Read)(json, depth);
        if (reader_.seen_.find(hash, [&](std::size_t each) { return each == hash; }) == nullptr) {
            reader_.seen_.put(hash, hash);
        } else if (endsOutsideTexts(text) &&
                   std::ranges::count(text, '[') + std::ranges::count(text, '{') < kDeepestShared) {
            reader_.recent_.put(hash, {std::string(text), value});
        }
        return value;
    }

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

    static Value readText(simdjson::ondemand::value& json) {
        const std::optional<std::string_view> plain = withoutEscapes(json.raw_json_token().data() + 1);
        if (!plain) {
            return Value(std::string_view(json.get_string()));
        }

        // If it were left unread and a colon followed, simdjson would take it for a key and skip the rest.
        if (json.get_raw_json_string().error()) {
            throw NotPlain();
        }
        return Value(*plain);
    }

    /// simdjson only finds the token here, since it lets some faulty numbers pass.
    static Value readNumber(simdjson::ondemand::value& json) {
        const std::string_view token = tokenOf(json);
        if (const std::optional<double> number = shortDecimal(token)) {
            return *number;
        }

        const std::string_view digits = token.substr(token.front() == '-' ? 1 : 0);
        const auto isDigitAt = [&](std::size_t place) {
            return place < digits.size() && digits[place] >= '0' && digits[place] <= '9';
        };
        const std::size_t point = std::ranges::find(digits, '.') - digits.begin();

        double number = 0;
        const auto [end, error] = fast_float::from_chars(token.data(), token.data() + token.size(), number);
        const bool isJson = isDigitAt(0) && (digits[0] != '0' || !isDigitAt(1)) &&
                            (point == digits.size() || isDigitAt(point + 1));
        if (!isJson || error != std::errc() || end != token.data() + token.size() || !std::isfinite(number)) {
            throw NotPlain();
        }
        return Value::exactNumber(token, number);
    }

    static void checkDepth(std::size_t depth) {
        if (depth > kDeepestNesting) {
            throw NotPlain();
        }
    }

    Value readList(simdjson::ondemand::value& json, std::size_t depth) {
        const std::size_t first = items_.size();
        for (simdjson::ondemand::value item : json.get_array()) {
            Value value = read(item, depth);
            items_.push_back(std::move(value));
        }

        Value list = Value::taking(std::span(items_).subspan(first));
        items_.resize(first);
        return list;
    }

    Value readObject(simdjson::ondemand::value& json, std::size_t depth) {
        const std::size_t first = members_.size();
        for (auto field : json.get_object()) {
            const std::optional<std::string_view> plain =
                withoutEscapes(simdjson::ondemand::raw_json_string(field.key()).raw());
            const std::string_view key = plain ? *plain : std::string_view(field.unescaped_key());
            simdjson::ondemand::value member = field.value();
            const bool isForSink =
                depth == 1 && sink_.take && key == sink_.list && JsonKind(member.type()) == JsonKind::array;
            Value value = isForSink ? streamToSink(member) : read(member, depth);
            members_.emplace_back(key, std::move(value));
        }

        const auto members = std::span(members_).subspan(first);
        if (hasRepeatedKey(members)) {
            throw NotPlain();
        }

        Value object = Value::taking(members);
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

    static bool hasRepeatedKey(std::span<const MemberDraft> members) {
        if (members.size() < kFewKeys) {
            return std::ranges::any_of(members, [&](const MemberDraft& member) {
                return std::any_of(members.data(), &member, [&](const MemberDraft& earlier) {
                    return earlier.key.size() == member.key.size() &&
                           (member.key.empty() || earlier.key[0] == member.key[0]) &&
                           earlier.key == member.key;
                });
            });
        }

        std::unordered_set<std::string_view> keys;
        return !std::ranges::all_of(
            members, [&](const MemberDraft& member) { return keys.insert(member.key).second; });
    }

    QuickReader& reader_;
    std::string_view text_;
    const ItemSink& sink_;

    /// The parts so far of the lists and objects that are open.
    std::vector<Value> items_;
    std::vector<MemberDraft> members_;
};

static_assert(SourceMap::kPadding >= simdjson::SIMDJSON_PADDING);

std::optional<Value> QuickReader::read(std::string_view text, const ItemSink& sink) {
    text = withoutByteOrderMark(text);
    if (text.empty()) {
        return std::nullopt;
    }

    try {
        simdjson::ondemand::parser parser;
        simdjson::ondemand::document document =
            parser.iterate(text.data(), text.size(), text.size() + SourceMap::kPadding);
        Value value = QuickPass(*this, text, sink).read(document.get_value(), 0);
        const bool isAtEnd = document.current_location().error() == simdjson::OUT_OF_BOUNDS;
        return isAtEnd ? std::optional(std::move(value)) : std::nullopt;
    } catch (const simdjson::simdjson_error&) {
        return std::nullopt;
    } catch (const NotPlain&) {
        return std::nullopt;
    }
}

} // namespace diorama
