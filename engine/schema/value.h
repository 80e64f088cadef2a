#pragma once

#include <atomic>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace diorama {

struct Member;
struct MemberDraft;

/// Authored data of any shape. It is immutable and shared, so a copy costs a pointer.
class Value {
public:
    enum class Kind : unsigned char { Null, Bool, Number, Text, List, Object };

    Value() = default;
    Value(bool flag) : bits_(tagged(Tag::Bool) | (flag ? 1U : 0U)) {}
    Value(int number) : Value(static_cast<double>(number)) {}
    Value(double number) : bits_(std::isnan(number) ? kNotANumber : std::bit_cast<std::uint64_t>(number)) {}

    /// Becomes the shortest decimal that gives this float back: 0.1, not 0.10000000149.
    Value(float number);

    explicit Value(std::string_view text);
    Value(const std::string& text) : Value(std::string_view(text)) {}
    Value(const char* text) : Value(std::string_view(text)) {}

    Value(const Value& other) noexcept : bits_(other.bits_) {
        if (hasBlock()) {
            block().owners.fetch_add(1, std::memory_order_relaxed);
        }
    }

    Value(Value&& other) noexcept : bits_(std::exchange(other.bits_, tagged(Tag::Null))) {}

    Value& operator=(Value other) noexcept {
        std::swap(bits_, other.bits_);
        return *this;
    }

    ~Value() {
        if (hasBlock()) {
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
    static Value taking(std::span<MemberDraft> members);

    /// A number that keeps its digits where a double would lose some.
    static Value exactNumber(std::string_view digits, double nearest);

    Kind kind() const;
    bool isNull() const { return tag() == Tag::Null; }
    bool isBool() const { return tag() == Tag::Bool; }
    bool isNumber() const { return tag() < Tag::Null || tag() == Tag::Digits; }
    bool isText() const { return tag() == Tag::Text; }
    bool isList() const { return tag() == Tag::List; }
    bool isObject() const { return tag() == Tag::Object; }

    /// Each gives false, zero or nothing for a value of another kind.
    bool flag() const { return bits_ == (tagged(Tag::Bool) | 1U); }
    double number() const {
        if (tag() < Tag::Null) {
            return std::bit_cast<double>(bits_);
        }
        return tag() == Tag::Digits ? nearestToDigits() : 0;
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

    /// The same for a value and its copies, for as long as one of them lives, and for no other.
    std::uint64_t identity() const { return bits_; }

    /// Whether it is a text, a list or an object of which there are other copies.
    bool isShared() const { return hasBlock() && block().owners.load(std::memory_order_relaxed) > 1; }

private:
    /// A value is a double, or else a NaN whose top bits are one of these and whose others hold a flag or the
    /// address of a block. Digits are a number that no double holds.
    enum class Tag : std::uint16_t { Null = 0xfff9, Bool, Digits, Text, List, Object };
    static constexpr int kTagShift = 48;
    static constexpr std::uint64_t kNotANumber = std::uint64_t{0x7ff8} << kTagShift;

    /// The letters, items or members follow it in the same allocation, since a huge scene has millions.
    struct alignas(std::uint64_t) Block {
        std::atomic<std::uint32_t> owners;
        std::uint32_t size;
    };

    static constexpr std::uint64_t tagged(Tag tag) { return static_cast<std::uint64_t>(tag) << kTagShift; }
    Tag tag() const { return static_cast<Tag>(bits_ >> kTagShift); }
    bool hasBlock() const { return tag() >= Tag::Digits; }

    Block& block() const {
        return *std::bit_cast<Block*>(
            static_cast<std::uintptr_t>(bits_ & ((std::uint64_t{1} << kTagShift) - 1)));
    }

    /// Its parts are not made yet.
    static Value withBlock(Tag tag, std::size_t count, std::size_t partSize);

    template <class Part>
    static Value holding(Tag tag, std::span<Part> parts);

    template <class Part>
    std::span<Part> parts() const {
        return {reinterpret_cast<Part*>(&block() + 1), block().size};
    }

    std::string_view letters() const { return {parts<const char>().data(), block().size}; }
    double nearestToDigits() const;
    void release() noexcept;

    std::uint64_t bits_ = tagged(Tag::Null);
};

struct Member {
    std::string key;
    Value value;

    bool operator==(const Member&) const = default;
};

/// A member whose key is still in someone else's text.
struct MemberDraft {
    std::string_view key;
    Value value;
};

inline Value::Kind Value::kind() const {
    switch (tag()) {
    case Tag::Null:
        return Kind::Null;
    case Tag::Bool:
        return Kind::Bool;
    case Tag::Text:
        return Kind::Text;
    case Tag::List:
        return Kind::List;
    case Tag::Object:
        return Kind::Object;
    default:
        return Kind::Number;
    }
}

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
