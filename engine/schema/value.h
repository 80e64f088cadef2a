#pragma once

#include <atomic>
#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace diorama {

struct Member;

/// Authored data of any shape. It is immutable and shared, so a copy costs a pointer.
class Value {
public:
    enum class Kind : unsigned char { Null, Bool, Number, Text, List, Object };

    Value() = default;
    Value(bool flag) : bits_{.plain = flag ? 1U : 0U}, kind_(Kind::Bool) {}
    Value(int number) : Value(static_cast<double>(number)) {}
    Value(double number) : bits_{.plain = std::bit_cast<std::uint64_t>(number)}, kind_(Kind::Number) {}

    /// Becomes the shortest decimal that gives this float back: 0.1, not 0.10000000149.
    Value(float number);

    explicit Value(std::string_view text);
    Value(const std::string& text) : Value(std::string_view(text)) {}
    Value(const char* text) : Value(std::string_view(text)) {}

    Value(const Value& other) noexcept : bits_(other.bits_), kind_(other.kind_), isShared_(other.isShared_) {
        if (isShared_) {
            bits_.block->owners.fetch_add(1, std::memory_order_relaxed);
        }
    }

    Value(Value&& other) noexcept
        : bits_(other.bits_), kind_(std::exchange(other.kind_, Kind::Null)),
          isShared_(std::exchange(other.isShared_, false)) {}

    Value& operator=(Value other) noexcept {
        std::swap(bits_, other.bits_);
        std::swap(kind_, other.kind_);
        std::swap(isShared_, other.isShared_);
        return *this;
    }

    ~Value() {
        if (isShared_) {
            release();
        }
    }

    static Value list(std::vector<Value> items) { return taking(items); }
    static Value object(std::vector<Member> members);
    static Value texts(std::span<const std::string> texts);
    static Value numbers(std::span<const float> numbers);

    /// A list or an object of parts that are moved into it.
    static Value taking(std::span<Value> items);
    static Value taking(std::span<Member> members);

    /// A number that keeps its digits where a double would lose some.
    static Value exactNumber(std::string_view digits, double nearest);

    Kind kind() const { return kind_; }
    bool isNull() const { return kind_ == Kind::Null; }
    bool isBool() const { return kind_ == Kind::Bool; }
    bool isNumber() const { return kind_ == Kind::Number; }
    bool isText() const { return kind_ == Kind::Text; }
    bool isList() const { return kind_ == Kind::List; }
    bool isObject() const { return kind_ == Kind::Object; }

    /// Each gives false, zero or nothing for a value of another kind.
    bool flag() const { return isBool() && bits_.plain != 0; }
    double number() const {
        return isNumber() ? (isShared_ ? nearestToDigits() : std::bit_cast<double>(bits_.plain)) : 0;
    }
    std::string_view text() const { return isText() ? letters() : std::string_view(); }
    std::span<const Value> items() const {
        return isList() ? parts<const Value>() : std::span<const Value>();
    }
    std::span<const Member> members() const;

    /// The shortest text that keeps all of a number's digits.
    std::string digits() const;
    void appendDigits(std::string& out) const;

    /// Null if there is no such member.
    const Value* find(std::string_view key) const;
    Value operator[](std::string_view key) const;

    /// This object with a member replaced, or added in front of the member `before` (by default last).
    Value with(std::string_view key, Value value, std::string_view before = {}) const;
    Value without(std::string_view key) const;

    bool operator==(const Value& other) const;

    /// The same for a value and its copies, for as long as one of them lives, and for no other of its kind.
    std::pair<std::uint64_t, bool> identity() const {
        return {isNull() ? 0 : std::bit_cast<std::uint64_t>(bits_), isShared_};
    }

private:
    /// The letters, items or members follow it in the same allocation, since a huge scene has millions.
    struct alignas(std::uint64_t) Block {
        std::atomic<std::uint32_t> owners;
        std::uint32_t size;
    };

    union Bits {
        std::uint64_t plain;
        Block* block;
    };

    template <class Part>
    static Value holding(Kind kind, std::span<Part> parts);

    template <class Part>
    std::span<Part> parts() const {
        return {reinterpret_cast<Part*>(bits_.block + 1), bits_.block->size};
    }

    std::string_view letters() const { return {parts<const char>().data(), bits_.block->size}; }
    double nearestToDigits() const;
    void release() noexcept;

    Bits bits_{};
    Kind kind_ = Kind::Null;

    /// Whether `bits_` points to a block. A number's block has its digits.
    bool isShared_ = false;
};

struct Member {
    std::string key;
    Value value;

    bool operator==(const Member&) const = default;
};

inline std::span<const Member> Value::members() const {
    return isObject() ? parts<const Member>() : std::span<const Member>();
}

inline const Value* Value::find(std::string_view key) const {
    for (const Member& member : members()) {
        if (member.key == key) {
            return &member.value;
        }
    }
    return nullptr;
}

inline Value Value::operator[](std::string_view key) const {
    const Value* member = find(key);
    return member != nullptr ? *member : Value();
}

/// For people to read: `[1, 0.3333, 2]`.
std::string shortText(const Value& value);

/// For messages: `the text "red"`, `a list of 2`.
std::string describe(const Value& value);

} // namespace diorama
