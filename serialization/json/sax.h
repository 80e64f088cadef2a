#pragma once

#include <nlohmann/json.hpp>

#include <string_view>

namespace diorama {

using Json = nlohmann::json;

/// A base for SAX handlers that need to know where in the text they are, which nlohmann/json doesn't tell.
class TrackingSax {
public:
    explicit TrackingSax(std::string_view text) : text_(text), cursor_(text.data()) {}

    /// Reads one value from `offset` on. If `whole`, nothing may follow it.
    template <class Handler>
    bool parse(Handler& handler, std::size_t offset, bool whole) {
        return Json::sax_parse(Iterator{text_.data() + offset, &cursor_},
                               Iterator{text_.data() + text_.size(), &cursor_}, &handler,
                               Json::input_format_t::json, whole, /*ignore_comments=*/true);
    }

    /// Just past the last character that was read.
    std::size_t offset() const { return cursor_ - text_.data(); }

    /// Where the key that was just read begins.
    std::size_t keyOffset() const {
        std::size_t quote = offset() - 1;
        do {
            quote = text_.rfind('"', quote - 1);
        } while (text_[quote - 1] == '\\');
        return quote;
    }

    static bool binary(Json::binary_t& /*bytes*/) { return false; }

private:
    struct Iterator {
        using iterator_category = std::input_iterator_tag;
        using value_type = char;
        using difference_type = std::ptrdiff_t;
        using pointer = const char*;
        using reference = const char&;

        const char& operator*() const { return *at; }
        bool operator==(const Iterator& other) const { return at == other.at; }

        Iterator& operator++() {
            *cursor = ++at;
            return *this;
        }

        const char* at;
        const char** cursor;
    };

    std::string_view text_;
    const char* cursor_;
};

} // namespace diorama
