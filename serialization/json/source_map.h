#pragma once

#include "assets/files.h"
#include "engine/scene/id_map.h"
#include "engine/schema/diagnostic.h"

#include <map>
#include <memory>

namespace diorama {

/// A JSON file's text, which gives diagnostics their lines. It does no work until there is one.
class SourceMap {
public:
    /// A parser may read so far beyond the text.
    static constexpr std::size_t kPadding = kSpareBytes;

    SourceMap() = default;
    SourceMap(std::string file, std::string bytes);

    /// It reads the file when its text is first needed.
    static SourceMap unread(const fs::path& file);

    const std::string& file() const { return file_; }

    /// In UTF-8, even if the file is UTF-16.
    std::string_view text() const;

    /// Records which item of "entities" is the entity with an id that the text doesn't give it.
    void addAlias(const std::string& id, std::size_t item) { aliases_[id] = item; }
    const IdMap<std::size_t>& aliases() const { return aliases_; }

    /// Fills in file, line and column for those that have no file yet, from their entity and path.
    void locate(std::span<Diagnostic> diagnostics) const;

    Diagnostic errorAt(std::size_t offset, std::string message, std::string fix = {}) const;

private:
    struct EntityIndex {
        std::vector<std::size_t> offsetOfItem;
        IdMap<std::size_t> itemOfId;

        /// By the item of an instance and a member's key: where that key is, and where its value is.
        std::map<std::pair<std::size_t, std::string>, std::pair<std::size_t, std::size_t>> overrides;
    };

    const EntityIndex& index() const;

    /// Where as much of the path as exists is. Nothing if the text has no such entity.
    std::optional<std::size_t> offsetOf(const std::string& entity, const Path& path) const;
    void place(Diagnostic& diagnostic, std::size_t offset) const;

    std::string file_;

    /// Copies share the bytes, which end in the padding.
    mutable std::shared_ptr<const std::string> bytes_;
    mutable std::string_view text_;
    mutable bool isUnread_ = false;
    IdMap<std::size_t> aliases_;
    mutable std::optional<EntityIndex> entities_;
    mutable std::vector<std::size_t> lineStarts_;

    /// The last column that was counted, from which the next one on a very long line goes on.
    mutable std::pair<std::size_t, int> lastColumn_{0, 1};
};

} // namespace diorama
