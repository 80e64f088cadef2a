#include "serialization/json/json_reader.h"

#include "serialization/json/quick_reader.h"
#include "serialization/json/sax.h"
#include "serialization/json/syntax_error.h"

#include <algorithm>
#include <unordered_set>

namespace diorama {
namespace {

/// A double holds every whole number up to this.
constexpr std::int64_t kLargestPlainInteger = 999'999'999'999'999;

class ValueBuilder : public TrackingSax {
public:
    ValueBuilder(const SourceMap& source, Diagnostics& diagnostics, const ItemSink& sink, std::size_t deepest)
        : TrackingSax(source.text()), source_(source), diagnostics_(diagnostics), sink_(sink),
          deepest_(deepest) {}

    Value result() const { return items_.front(); }

    bool null() { return add({}); }
    bool boolean(bool flag) { return add(flag); }
    bool number_integer(std::int64_t number) { return addInteger(number, number >= -kLargestPlainInteger); }
    bool number_unsigned(std::uint64_t number) { return addInteger(number, number <= kLargestPlainInteger); }
    bool number_float(double number, const std::string& digits) {
        return add(Value::exactNumber(digits, number));
    }
    bool string(std::string& text) { return add(text); }
    bool start_object(std::size_t /*size*/) { return open({true, members_.size()}); }
    bool start_array(std::size_t /*size*/) { return open({false, items_.size()}); }
    bool end_object() { return add(Value::object(close(members_))); }
    bool end_array() { return add(Value::list(close(items_))); }

    bool key(std::string& key) {
        if (!claim(key)) {
            diagnostics_.push_back(source_.errorAt(
                keyOffset(), fmt::format("the key \"{}\" is repeated", key), "keep only one"));
            const std::string original = key;
            for (std::size_t copy = diagnostics_.size(); key == original || !claim(key); ++copy) {
                key = fmt::format("{} (repeat {})", original, copy);
            }
        }
        members_.push_back({key, {}});
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) {
        diagnostics_.push_back(explainSyntaxError(source_, position - 1, error.what()));
        return false;
    }

private:
    /// An object or a list that is still open. Its contents so far are on top of `members_` or `items_`.
    struct Container {
        bool isObject;
        std::size_t first;
        std::unique_ptr<std::unordered_set<std::string>> manyKeys;
    };

    template <class Integer>
    bool addInteger(Integer number, bool fits) {
        const auto nearest = static_cast<double>(number);
        return add(fits ? Value(nearest) : Value::exactNumber(std::to_string(number), nearest));
    }

    bool add(Value value) {
        if (!open_.empty() && open_.back().isObject) {
            members_.back().value = std::move(value);
        } else if (open_.size() == 2 && open_.front().isObject && sink_.take &&
                   members_.back().key == sink_.list) {
            sink_.take(std::move(value), offset());
        } else {
            items_.push_back(std::move(value));
        }
        return true;
    }

    bool open(Container container) {
        if (open_.size() == deepest_) {
            diagnostics_.push_back(
                source_.errorAt(offset() - 1, fmt::format("values nest more than {} deep", deepest_)));
            return false;
        }
        open_.push_back(std::move(container));
        return true;
    }

    template <class T>
    std::vector<T> close(std::vector<T>& stack) {
        const auto first = stack.begin() + static_cast<std::ptrdiff_t>(open_.back().first);
        std::vector<T> contents(std::make_move_iterator(first), std::make_move_iterator(stack.end()));
        stack.erase(first, stack.end());
        open_.pop_back();
        return contents;
    }

    /// False if the open object has this key already.
    bool claim(const std::string& key) {
        Container& object = open_.back();
        const std::span<const Member> earlier = std::span(members_).subspan(object.first);
        if (earlier.size() < kFewKeys) {
            return std::ranges::count(earlier, key, &Member::key) == 0;
        }

        if (!object.manyKeys) {
            object.manyKeys = std::make_unique<std::unordered_set<std::string>>();
            for (const Member& member : earlier) {
                object.manyKeys->insert(member.key);
            }
        }
        return object.manyKeys->insert(key).second;
    }

    const SourceMap& source_;
    Diagnostics& diagnostics_;
    const ItemSink& sink_;
    std::size_t deepest_;
    std::vector<Container> open_;
    std::vector<Member> members_;
    std::vector<Value> items_;
};

} // namespace

std::optional<SourceMap> readSource(const fs::path& file, Diagnostics& diagnostics) {
    Result<std::string> text = readFile(file);
    if (!text) {
        diagnostics.push_back({.file = file.string(), .message = "cannot read it: " + text.error()});
        return std::nullopt;
    }
    return SourceMap(file.string(), std::move(*text));
}

std::optional<Value> readJson(const SourceMap& source, Diagnostics& diagnostics, const ItemSink& sink) {
    if (std::optional<Value> value = readQuickly(source, sink)) {
        return value;
    }

    if (sink.startOver) {
        sink.startOver();
    }
    return readCarefully(source, diagnostics, sink);
}

std::optional<Value> readCarefully(const SourceMap& source, Diagnostics& diagnostics, const ItemSink& sink,
                                   std::size_t deepest) {
    ValueBuilder builder(source, diagnostics, sink, deepest);
    if (!builder.parse(builder, 0, true)) {
        return std::nullopt;
    }

    // The parser takes a NUL for the end of the text, which would hide all that follows.
    if (const std::size_t nul = source.text().find('\0'); nul != std::string_view::npos) {
        diagnostics.push_back(source.errorAt(nul, "bad JSON: the file holds a NUL byte"));
        return std::nullopt;
    }
    return builder.result();
}

} // namespace diorama
