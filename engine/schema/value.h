#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace diorama {

struct Member;

/// Authored data of any shape. It is immutable and shared, so a copy costs a pointer.
class Value {
public:
    enum class Kind : unsigned char { Null, Bool, Number, Text, List, Object };

    Value() = default;
    Value(bool flag) : data_(flag) {}
    Value(int number) : data_(static_cast<double>(number)) {}
    Value(double number) : data_(number) {}
    /// Becomes the shortest decimal that gives this float back: 0.1, not 0.10000000149.
    Value(float number);
    Value(std::string text) : data_(std::make_shared<const std::string>(std::move(text))) {}
    Value(const char* text) : Value(std::string(text)) {}

    static Value list(std::vector<Value> items);
    static Value object(std::vector<Member> members);
    static Value texts(std::span<const std::string> texts);
    static Value numbers(std::span<const float> numbers);

    /// A number that keeps its digits where a double would lose some.
    static Value exactNumber(std::string_view digits, double nearest);

    Kind kind() const;
    bool isNull() const { return data_.index() == 0; }
    bool isBool() const { return kind() == Kind::Bool; }
    bool isNumber() const { return kind() == Kind::Number; }
    bool isText() const { return kind() == Kind::Text; }
    bool isList() const { return kind() == Kind::List; }
    bool isObject() const { return kind() == Kind::Object; }

    /// Each gives false, zero or nothing for a value of another kind.
    bool flag() const;
    double number() const;
    std::string_view text() const;
    std::span<const Value> items() const;
    std::span<const Member> members() const;

    /// The shortest text that keeps all of a number's digits.
    std::string digits() const;

    /// Null if there is no such member.
    const Value* find(std::string_view key) const;
    Value operator[](std::string_view key) const;

    /// This object with a member replaced, or added in front of the member `before` (by default last).
    Value with(std::string_view key, Value value, std::string_view before = {}) const;
    Value without(std::string_view key) const;

    bool operator==(const Value& other) const;

private:
    struct LongNumber {
        std::string digits;
        double nearest;
    };

    template <class T>
    using Shared = std::shared_ptr<const T>;

    std::variant<std::monostate, bool, double, Shared<LongNumber>, Shared<std::string>,
                 Shared<std::vector<Value>>, Shared<std::vector<Member>>>
        data_;
};

struct Member {
    std::string key;
    Value value;

    bool operator==(const Member&) const = default;
};

/// For people to read: `[1, 0.3333, 2]`.
std::string shortText(const Value& value);

/// For messages: `the text "red"`, `a list of 2`.
std::string describe(const Value& value);

} // namespace diorama
