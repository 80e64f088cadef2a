#pragma once

#include "engine/schema/recent_cache.h"
#include "serialization/json/json_reader.h"

namespace diorama {

/// Reads plain, faultless JSON several times faster than the reader that can explain what is wrong with a
/// text. Small lists and objects that it has read lately share their memory with equal ones, as the meshes
/// and materials of a scene mostly can.
class QuickReader {
public:
    struct Recent {
        std::string text;
        Value value;
    };

    /// For anything but plain JSON it gives nothing, maybe after the sink has taken some items. The text must
    /// be followed by SourceMap::kPadding bytes that may be read.
    std::optional<Value> read(std::string_view text, const ItemSink& sink);

private:
    friend class QuickPass;

    /// Only a text that has come up before is kept, since most come once.
    RecentCache<std::size_t, 8> seen_;
    RecentCache<Recent, 7> recent_;
};

inline std::optional<Value> readQuickly(const SourceMap& source, const ItemSink& sink) {
    return QuickReader().read(source.text(), sink);
}

} // namespace diorama
