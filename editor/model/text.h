#pragma once

#include <QString>

#include <QStringList>
#include <filesystem>
#include <span>
#include <string_view>

namespace diorama {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline QString pathToQt(const std::filesystem::path& path) {
    return toQt(path.string());
}

/// "a, b, c"
inline QString listToQt(std::span<const std::string> names) {
    QStringList words;
    for (const std::string& name : names) {
        words << toQt(name);
    }
    return words.join(", ");
}

/// "near_plane" or "nearPlane" as "near plane", and "ui_text" as "UI text".
inline QString nounOf(std::string_view name) {
    QString words;
    for (const QChar letter : toQt(name)) {
        const bool beginsWord = letter.isUpper() && !words.isEmpty() && words.back().isLower();
        words += beginsWord ? ' ' + QString(letter.toLower()) : QString(letter);
    }

    words.replace('_', ' ');
    const QString first = words.section(' ', 0, 0);
    return first == "ui" || first == "ik" ? first.toUpper() + words.mid(first.size()) : words;
}

/// The same with a capital, as in "Near plane".
inline QString titleOf(std::string_view name) {
    const QString words = nounOf(name);
    return words.left(1).toUpper() + words.mid(1);
}

/// A file's name, less all that says its type: ".glb", ".gltf.glb" or ".scene.json".
inline std::string assetStemOf(const std::filesystem::path& file) {
    const std::filesystem::path stem = file.stem();
    const std::string inner = stem.extension().string();
    return inner == ".gltf" || inner == ".scene" || inner == ".material" ? stem.stem().string()
                                                                         : stem.string();
}

/// With invisible places where a long name or a path may be wrapped.
inline QString withBreaks(const QString& name) {
    QString text;
    for (const QChar letter : name) {
        text += letter;
        if (letter == '_' || letter == '/' || letter == '.') {
            text += QChar(0x200b);
        }
    }
    return text;
}

} // namespace diorama
