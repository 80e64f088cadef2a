#pragma once

#include <QString>

#include <filesystem>
#include <string_view>

namespace diorama {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline QString pathToQt(const std::filesystem::path& path) {
    return toQt(path.string());
}

/// "near_plane" as "Near plane".
inline QString titleOf(std::string_view name) {
    const QString words = toQt(name).replace('_', ' ');
    return words.left(1).toUpper() + words.mid(1);
}

} // namespace diorama
