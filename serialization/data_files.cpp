#include "serialization/data_files.h"

#include "assets/utf8.h"
#include "serialization/json/json_reader.h"

namespace diorama {
namespace {

Result<SourceMap> readDataFile(const std::string& path, const LoadContext& context) {
    if (path.empty()) {
        return failure("no file is chosen");
    }

    return resolveInProject(context.root, path).and_then([&](const fs::path& file) -> Result<SourceMap> {
        context.willRead(file);
        if (isHiddenPath(realPathInProject(context.root, file))) {
            return failure("scripts cannot read hidden files");
        }
        return readWithin(context.root, path).map([&](std::string bytes) {
            return SourceMap(path, std::move(bytes));
        });
    });
}

/// In Lua a nil would end the list, so a null item becomes false.
Value withoutHoles(const Value& value) {
    std::vector<Value> items;
    for (const Value& item : value.items()) {
        items.push_back(item.isNull() ? Value(false) : withoutHoles(item));
    }

    std::vector<Member> members;
    for (const auto& [key, member] : value.members()) {
        members.push_back({key, withoutHoles(member)});
    }

    if (value.isList()) {
        return Value::list(std::move(items));
    }
    return value.isObject() ? Value::object(std::move(members)) : value;
}

LoadedAsset loadJsonFile(const std::string& path, const LoadContext& context) {
    return sharedAsset(readDataFile(path, context).and_then([](const SourceMap& source) -> Result<Value> {
        Diagnostics problems;
        const std::optional<Value> value = readJson(source, problems);
        if (!value || hasErrors(problems)) {
            source.locate(problems);
            return failure("{}", problems.front().placedExplanation());
        }
        return withoutHoles(*value);
    }));
}

LoadedAsset loadTextFile(const std::string& path, const LoadContext& context) {
    return sharedAsset(readDataFile(path, context).map([](const SourceMap& source) {
        const std::string_view text = withoutByteOrderMark(source.text());

        // So that a game reads the same text however git has checked it out.
        std::string lines;
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (text.compare(at, 2, "\r\n") != 0) {
                lines += text[at];
            }
        }
        return Value(lines);
    }));
}

} // namespace

WorldServices withDataLoaders(WorldServices services) {
    services.loadJson = loadJsonFile;
    services.loadText = loadTextFile;
    return services;
}

bool isHiddenPath(std::string_view path) {
    return path.starts_with('.') || path.find("/.") != std::string_view::npos;
}

} // namespace diorama
