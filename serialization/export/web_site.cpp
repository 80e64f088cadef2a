#include "serialization/export/web_site.h"

#include "assets/digest_of_bytes.h"
#include "assets/utf8.h"

#include <zlib.h>

namespace diorama {
namespace {

/// A browser holds the pack in memory, beside all that the game makes of it.
constexpr std::uintmax_t kLargestPack = std::uintmax_t{1} << 30;

std::uintmax_t totalSizeOf(const ExportContents& game) {
    std::uintmax_t total = 0;
    for (const auto& [path, content] : game) {
        const auto* file = std::get_if<fs::path>(&content);
        std::error_code error;
        const std::uintmax_t size =
            file != nullptr ? fs::file_size(*file, error) : std::get<std::string>(content).size();
        total += error ? 0 : size;
    }
    return total;
}

Result<std::string> deflated(std::string_view bytes) {
    uLongf size = compressBound(bytes.size());
    std::string out(size, '\0');
    if (compress(reinterpret_cast<Bytef*>(out.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                 bytes.size()) != Z_OK) {
        return failure("there is not enough memory to compress the game");
    }
    out.resize(size);
    return out;
}

/// As `unpack` in app/web/page/download.js reads it.
Result<std::string> packOf(const ExportContents& game) {
    if (const std::uintmax_t size = totalSizeOf(game); size > kLargestPack) {
        return failure("the game's files take {} MiB, and the limit for the web is {} MiB; leave out what it "
                       "does not use",
                       size >> 20, kLargestPack >> 20);
    }

    std::string pack;
    for (const auto& [path, content] : game) {
        const Result<std::string> bytes = bytesOf(content);
        if (!bytes) {
            return bytes;
        }
        pack += fmt::format("{}{}{}{}", path, '\0', bytes->size(), '\0');
        pack += *bytes;
    }
    return deflated(pack);
}

std::string asHtmlText(std::string_view text) {
    std::string html;
    for (const char letter : validUtf8(text)) {
        if (std::string_view("&<>\"'").find(letter) != std::string_view::npos) {
            html += fmt::format("&#{};", static_cast<int>(letter));
        } else {
            html += letter;
        }
    }
    return html;
}

/// Replaces each {{name}}. What it has put in is not read again.
std::string filledIn(std::string page, const std::map<std::string, std::string>& values) {
    for (std::size_t start = page.find("{{"); start != std::string::npos; start = page.find("{{", start)) {
        const std::size_t length = page.find("}}", start) - start;
        const std::string text = asHtmlText(values.at(page.substr(start + 2, length - 2)));
        page.replace(start, length + 2, text);
        start += text.size();
    }
    return page;
}

} // namespace

Result<ExportContents> webSiteOf(const ExportContents& game, const Player& player, std::string_view title) {
    const Result<std::string> page = bytesOf(player.files.at("index.html"));
    const Result<std::string> script = bytesOf(player.files.at("player.js"));
    const Result<std::string> engine = bytesOf(player.files.at("engine.bin"));
    const Result<std::string> pack = packOf(game);
    for (const Result<std::string>* part : {&page, &script, &engine, &pack}) {
        if (!*part) {
            return tl::unexpected(part->error());
        }
    }

    // With a digest in each name, no cache can mix the files of two exports.
    ExportContents site{{"licences.txt", player.files.at("licences.txt")}};
    const auto add = [&](std::string_view stem, std::string_view extension, const std::string& bytes) {
        std::string name = fmt::format("{}-{:016x}{}", stem, digestOfBytes(bytes), extension);
        site[name] = bytes;
        return name;
    };
    site["index.html"] = filledIn(*page, {{"title", std::string(title)},
                                          {"player", add("player", ".js", *script)},
                                          {"engine", add("engine", ".bin", *engine)},
                                          {"game", add("game", ".bin", *pack)},
                                          {"size", std::to_string(engine->size() + pack->size())}});
    return site;
}

} // namespace diorama
