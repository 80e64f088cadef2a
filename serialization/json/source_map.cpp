#include "serialization/json/source_map.h"

#include "assets/files.h"
#include "engine/scene/instance.h"
#include "serialization/json/encoding.h"
#include "serialization/json/sax.h"

#include <algorithm>

namespace diorama {
namespace {

/// Calls `visit(path, offset, text)` at each key, each object in a list and each text, until it returns
/// false. `text` is null except at a text.
template <class Visit>
class Walker : public TrackingSax {
public:
    Walker(std::string_view text, Visit visit) : TrackingSax(text), source_(text), visit_(std::move(visit)) {}

    bool null() { return beginWord(); }
    bool boolean(bool /*flag*/) { return beginWord(); }
    bool number_integer(std::int64_t /*number*/) { return beginWord(); }
    bool number_unsigned(std::uint64_t /*number*/) { return beginWord(); }
    bool number_float(double /*number*/, const std::string& /*digits*/) { return beginWord(); }
    bool string(std::string& text) {
        return beginValue() && (!inList() || visit_(path_, keyOffset(), nullptr)) &&
               visit_(path_, offset(), &text);
    }
    bool start_array(std::size_t /*size*/) { return beginValue() && enter(0); }
    bool end_array() { return leave(); }
    bool end_object() { return leave(); }

    bool start_object(std::size_t /*size*/) {
        return beginValue() && (!inList() || visit_(path_, offset() - 1, nullptr)) && enter(kNoList);
    }

    bool key(std::string& key) {
        path_.back() = key;
        return visit_(path_, keyOffset(), nullptr);
    }

    static bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                            const Json::exception& /*error*/) {
        return false;
    }

private:
    static constexpr std::size_t kNoList = SIZE_MAX;

    bool inList() const { return !counts_.empty() && counts_.back() != kNoList; }

    bool beginValue() {
        if (inList()) {
            path_.back() = std::to_string(counts_.back()++);
        }
        return true;
    }

    /// For a number, true, false or null. The parser has read all of it, and maybe one letter more.
    bool beginWord() {
        return beginValue() &&
               (!inList() || visit_(path_, source_.find_last_of(" \t\r\n,[", offset() - 2) + 1, nullptr));
    }

    bool enter(std::size_t count) {
        counts_.push_back(count);
        path_.emplace_back();
        return true;
    }

    bool leave() {
        counts_.pop_back();
        path_.pop_back();
        return true;
    }

    std::string_view source_;
    Visit visit_;
    Path path_;
    std::vector<std::size_t> counts_;
};

template <class Visit>
void walk(std::string_view text, std::size_t from, Visit visit) {
    Walker<Visit> walker(text, std::move(visit));
    walker.parse(walker, from, false);
}

/// Where as much of `path` as exists is, inside the value at `from`.
std::size_t follow(std::string_view text, std::size_t from, const Path& path) {
    std::size_t best = from;
    std::size_t matched = 0;

    walk(text, from, [&](const Path& here, std::size_t offset, const std::string* value) {
        if (value == nullptr && here.size() <= matched) {
            return false;
        }
        if (value == nullptr && matched < path.size() && here.size() == matched + 1 &&
            equalIgnoringCase(here.back(), path[matched])) {
            best = offset;
            ++matched;
        }
        return matched < path.size();
    });
    return best;
}

} // namespace

SourceMap::SourceMap(std::string file, std::string bytes) : file_(std::move(file)) {
    bytes = asUtf8(std::move(bytes));
    const std::size_t size = bytes.size();
    bytes.resize(size + kPadding);
    bytes_ = std::make_shared<const std::string>(std::move(bytes));
    text_ = std::string_view(*bytes_).substr(0, size);
}

SourceMap SourceMap::unread(const fs::path& file) {
    SourceMap source;
    source.file_ = file.string();
    source.isUnread_ = true;
    return source;
}

std::string_view SourceMap::text() const {
    if (std::exchange(isUnread_, false)) {
        const SourceMap read(file_, readFile(file_).value_or(""));
        bytes_ = read.bytes_;
        text_ = read.text_;
    }
    return text_;
}

void SourceMap::locate(std::span<Diagnostic> diagnostics) const {
    for (Diagnostic& diagnostic : diagnostics) {
        if (!diagnostic.file.empty()) {
            continue;
        }

        diagnostic.file = file_;
        if ((diagnostic.entity.empty() && diagnostic.path.empty()) || text().empty()) {
            continue;
        }

        // All that the text has of a member is its override.
        Path path = diagnostic.path;
        if (isMemberId(diagnostic.entity)) {
            path.insert(path.begin(), {kOverridesKey, std::string(memberKeyOf(diagnostic.entity))});
        }
        if (const std::optional<std::size_t> offset =
                offsetOf(std::string(instanceIdOf(diagnostic.entity)), path)) {
            place(diagnostic, *offset);
        }
    }
}

Diagnostic SourceMap::errorAt(std::size_t offset, std::string message, std::string fix) const {
    Diagnostic error{.file = file_, .message = std::move(message), .fix = std::move(fix)};
    place(error, std::min(offset, text().size()));
    return error;
}

const SourceMap::EntityIndex& SourceMap::index() const {
    if (entities_) {
        return *entities_;
    }

    EntityIndex& index = entities_.emplace(EntityIndex{{}, aliases_});
    walk(text_, 0, [&](const Path& here, std::size_t offset, const std::string* value) {
        if (here.size() < 2 || here.size() > 4 || !equalIgnoringCase(here[0], "entities")) {
            return true;
        }

        const std::size_t item = index.offsetOfItem.size() - 1;
        if (here.size() == 2 && value == nullptr && text_[offset] == '{') {
            index.offsetOfItem.push_back(offset);
        } else if (here.size() == 3 && equalIgnoringCase(here[2], "id") && value != nullptr) {
            index.itemOfId.emplace(*value, item);
        } else if (here.size() == 4 && equalIgnoringCase(here[2], kOverridesKey) && value == nullptr) {
            const std::size_t colon = text_.find(':', text_.find('"', offset + 1));
            index.overrides.emplace(std::pair(item, here[3]),
                                    std::pair(offset, std::min(colon, text_.size() - 1) + 1));
        }
        return true;
    });
    return index;
}

std::optional<std::size_t> SourceMap::offsetOf(const std::string& entity, const Path& path) const {
    if (entity.empty()) {
        return follow(text_, 0, path);
    }

    const auto item = index().itemOfId.find(entity);
    if (item == index().itemOfId.end() || item->second >= index().offsetOfItem.size()) {
        return std::nullopt;
    }

    const std::size_t start = index().offsetOfItem[item->second];
    if (path.size() < 2 || path[0] != kOverridesKey) {
        return follow(text_, start, path);
    }

    // An instance may have thousands, so they are not walked through for each diagnostic.
    const auto override = index().overrides.find({item->second, path[1]});
    if (override == index().overrides.end()) {
        return follow(text_, start, {kOverridesKey});
    }

    const auto [key, value] = override->second;
    const std::size_t within = follow(text_, value, {path.begin() + 2, path.end()});
    return within != value ? within : key;
}

void SourceMap::place(Diagnostic& diagnostic, std::size_t offset) const {
    if (lineStarts_.empty()) {
        for (std::size_t start = 0; lineStarts_.empty() || start != 0; start = text_.find('\n', start) + 1) {
            lineStarts_.push_back(start);
        }
    }

    const auto line = std::ranges::upper_bound(lineStarts_, offset) - 1;
    const auto lettersBetween = [&](std::size_t from, std::size_t to) {
        return static_cast<int>(std::ranges::count_if(text().substr(from, to - from),
                                                      [](char byte) { return (byte & 0xC0) != 0x80; }));
    };

    auto& [counted, column] = lastColumn_;
    if (counted < *line || (line + 1 != lineStarts_.end() && counted >= line[1])) {
        lastColumn_ = {*line, 1};
    }
    column += offset >= counted ? lettersBetween(counted, offset) : -lettersBetween(offset, counted);
    counted = offset;

    diagnostic.line = static_cast<int>(line - lineStarts_.begin()) + 1;
    diagnostic.column = column;
}

} // namespace diorama
