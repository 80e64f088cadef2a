#include "assets/gltf/container.h"

#include "assets/json_strings.h"

#include <charconv>
#include <cstring>

namespace diorama::gltf {
namespace {

constexpr std::size_t kWholeLengthAt = 8;
constexpr std::size_t kJsonLengthAt = 12;
constexpr std::size_t kJsonAt = 20;

std::uint32_t wordAt(std::string_view bytes, std::size_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes.data() + offset, sizeof word);
    return word;
}

void putWord(std::string& bytes, std::size_t offset, std::size_t number) {
    const auto word = static_cast<std::uint32_t>(number);
    std::memcpy(bytes.data() + offset, &word, sizeof word);
}

} // namespace

std::string pathOfUri(std::string_view uri) {
    std::string path;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        unsigned char byte = 0;
        const bool isEscape =
            uri[at] == '%' && at + 2 < uri.size() &&
            std::from_chars(&uri[at + 1], &uri[at + 1] + 2, byte, 16).ptr == &uri[at + 1] + 2;
        path += isEscape ? static_cast<char>(byte) : uri[at];
        at += isEscape ? 2 : 0;
    }
    return path;
}

std::string uriOfPath(std::string_view path) {
    std::string uri;
    for (const char letter : path) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool isPlain = (byte < 128 && std::isalnum(byte) != 0) ||
                             std::string_view("/._-~").find(letter) != std::string_view::npos;
        uri += isPlain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
    }
    return uri;
}

std::string packGlb(std::string json, std::string data) {
    std::string bytes("glTF\2\0\0\0\0\0\0\0", kJsonLengthAt);
    const auto addChunk = [&](std::string_view kind, std::string& content, char padding) {
        content.resize((content.size() + 3) / 4 * 4, padding);
        bytes.append(4, '\0');
        putWord(bytes, bytes.size() - 4, content.size());
        bytes.append(kind).append(content);
    };

    addChunk("JSON", json, ' ');
    if (!data.empty()) {
        addChunk({"BIN\0", 4}, data, '\0');
    }
    putWord(bytes, kWholeLengthAt, bytes.size());
    return bytes;
}

bool isModelFile(const fs::path& file) {
    return extensionOf(file) == ".gltf" || extensionOf(file) == ".glb";
}

std::string_view jsonOf(std::string_view bytes) {
    if (!bytes.starts_with("glTF")) {
        return bytes;
    }

    const bool fits = bytes.size() >= kJsonAt && wordAt(bytes, kJsonLengthAt) <= bytes.size() - kJsonAt;
    return fits ? bytes.substr(kJsonAt, wordAt(bytes, kJsonLengthAt)) : std::string_view();
}

std::string withJson(std::string_view bytes, std::string json) {
    const std::string_view old = jsonOf(bytes);
    if (json == old || old.empty()) {
        return std::string(bytes);
    }
    if (old.size() == bytes.size()) {
        return json;
    }

    json.resize((json.size() + 3) / 4 * 4, ' ');
    std::string whole =
        std::string(bytes.substr(0, kJsonAt)).append(json).append(bytes.substr(kJsonAt + old.size()));
    putWord(whole, kWholeLengthAt, wordAt(bytes, kWholeLengthAt) + json.size() - old.size());
    putWord(whole, kJsonLengthAt, json.size());
    return whole;
}

std::string withLinksRewritten(std::string_view bytes, const LinkRewrite& rewrite) {
    return withJson(bytes, withStringsRewritten(jsonOf(bytes), [&](const JsonString& string) {
                        const bool isLink = string.key == "uri" && !string.text.starts_with("data:");
                        const std::optional<std::string> path =
                            isLink ? rewrite(pathOfUri(string.text)) : std::nullopt;
                        return path ? std::optional(uriOfPath(*path)) : std::nullopt;
                    }));
}

std::vector<fs::path> companionsOf(const fs::path& model) {
    if (!isModelFile(model)) {
        return {};
    }

    std::vector<fs::path> files;
    withLinksRewritten(readFile(model).value_or(""), [&](const std::string& path) {
        files.push_back((model.parent_path() / path).lexically_normal());
        return std::nullopt;
    });
    return files;
}

} // namespace diorama::gltf
