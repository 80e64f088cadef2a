#include "serialization/reference_visitor.h"

#include "assets/asset_cache.h"
#include "engine/scene/conflict.h"
#include "serialization/json/encoding.h"
#include "serialization/project_files.h"

namespace diorama {
namespace {

/// `before` is the code in front of the opening quote.
std::optional<std::string> visitLiteral(std::string literal, std::string_view before,
                                        const ReferenceVisitor& visitor) {
    const std::size_t offset = before.size();
    if (!before.substr(0, before.find_last_not_of(" \t(") + 1).ends_with("require")) {
        return visitor(literal, offset);
    }

    std::ranges::replace(literal, '.', '/');
    std::optional<std::string> module = visitor(literal + ".lua", offset);
    if (module) {
        if (std::ranges::count(*module, '.') > 1) {
            throw std::invalid_argument(
                fmt::format("it requires that module, and no require can spell the dots in '{}'", *module));
        }
        *module = fs::path(*module).replace_extension().generic_string();
        std::ranges::replace(*module, '/', '.');
    }
    return module;
}

std::string visitLuaReferences(std::string_view code, const ReferenceVisitor& visitor) {
    std::string result;
    std::size_t copied = 0;

    for (std::size_t open = code.find_first_of("\"'"); open != std::string_view::npos;) {
        const char quote = code[open];
        const std::size_t close = code.find_first_of(std::string{quote, '\n'}, open + 1);
        const bool isClosed = close != std::string_view::npos && code[close] == quote;
        const auto path = isClosed ? visitLiteral(std::string(code.substr(open + 1, close - open - 1)),
                                                  code.substr(0, open), visitor)
                                   : std::nullopt;

        if (path) {
            result += code.substr(copied, open + 1 - copied);
            for (const char letter : *path) {
                result += letter == quote || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
            }
            copied = close;
        }

        // Any quote may open a path, since one before it may have been an apostrophe in a comment.
        open = code.find_first_of("\"'", path ? close + 1 : open + 1);
    }
    return result.append(code.substr(copied));
}

/// Its links are relative, so they also change when the file itself has moved.
std::string visitLinks(const AssetKind& kind, const fs::path& root, std::string_view bytes,
                       const fs::path& was, const fs::path& is, const ReferenceVisitor& visitor,
                       bool keepsWorkingLinks) {
    return kind.withLinks(bytes, [&](const std::string& link) -> std::optional<std::string> {
        const std::string meant = (was.parent_path() / link).lexically_normal().generic_string();
        const std::string found = (is.parent_path() / link).lexically_normal().generic_string();
        std::error_code error;
        const auto isThere = [&](const std::string& path) { return fs::exists(root / path, error); };
        if (keepsWorkingLinks && isThere(found)) {
            return std::nullopt;
        }

        const std::size_t offset =
            bytes.find('\0') != std::string_view::npos ? std::string_view::npos : bytes.find(link);
        const std::string wanted =
            visitor(meant, offset)
                .value_or(keepsWorkingLinks ? visitor(found, offset).value_or(meant) : meant);
        const bool works = wanted == found || (was != is && !isThere(wanted));
        return works ? std::nullopt
                     : std::optional(
                           (root / wanted).lexically_relative((root / is).parent_path()).generic_string());
    });
}

const AssetKind* linkingKindOf(const World& world, const std::string& path) {
    const AssetKind* kind = world.schema().assetKindOf(path);
    return kind != nullptr && kind->withLinks ? kind : nullptr;
}

} // namespace

bool mayHoldReferences(const World& world, const std::string& path) {
    return path.ends_with(kSceneSuffix) || path == kProjectFileName || extensionOf(path) == ".lua" ||
           linkingKindOf(world, path) != nullptr || componentOfFile(world.schema(), path) != nullptr;
}

std::string visitFileReferences(const World& world, std::string_view bytes, const std::string& was,
                                const std::string& is, const ReferenceVisitor& visitor,
                                bool keepsWorkingLinks) {
    if (const AssetKind* kind = linkingKindOf(world, is)) {
        return visitLinks(*kind, world.assets().root(), bytes, was, is, visitor, keepsWorkingLinks);
    }
    if (extensionOf(is) == ".lua") {
        return visitLuaReferences(bytes, visitor);
    }

    const std::string text = asUtf8(std::string(bytes));
    const std::string rewritten = visitJsonReferences(world, text, is, visitor);
    return rewritten == text ? std::string(bytes) : rewritten;
}

std::string visitJsonReferences(const World& world, std::string_view text, const std::string& file,
                                const ReferenceVisitor& visitor) {
    FileFields fields(world, text);
    const ComponentType* component = componentOfFile(world.schema(), file);
    const auto namesAFile = [&](const JsonString& string) {
        if (component != nullptr) {
            return FileFields::inComponentFile(*component, string);
        }
        return file == kProjectFileName ? FileFields::inSettings(string) : fields.inScene(string);
    };
    return withStringsRewritten(text, [&](const JsonString& string) {
        const std::string path = normalPath(string.text);
        const bool isReference = visitor.wants(path) && namesAFile(string);
        return isReference ? visitor.take(path, string.offset) : std::nullopt;
    });
}

Value visitValueReferences(const World& world, const EntityValues& entity, const Value& value, Path& path,
                           const ReferenceVisitor& visitor) {
    if (value.isText()) {
        const std::string named = normalPath(value.text());
        const bool isReference =
            visitor.wants(named) && (path.front() == kConflictsKey || namesFile(world, entity, path));
        const std::optional<std::string> moved = isReference ? visitor.take(named, 0) : std::nullopt;
        return moved ? Value(*moved) : value;
    }

    Value result = value;
    for (const Member& member : value.members()) {
        path.push_back(member.key);
        if (Value below = visitValueReferences(world, entity, member.value, path, visitor);
            below.identity() != member.value.identity()) {
            result = result.with(member.key, std::move(below));
        }
        path.pop_back();
    }

    std::vector<Value> items;
    for (const Value& item : value.items()) {
        path.push_back(itemKey(item, items.size()));
        items.push_back(visitValueReferences(world, entity, item, path, visitor));
        path.pop_back();
    }
    return std::ranges::equal(items, value.items(), {}, &Value::identity, &Value::identity)
               ? result
               : Value::list(std::move(items));
}

} // namespace diorama
