#include "serialization/project.h"

#include "engine/scene/check.h"
#include "engine/scene/random_ids.h"
#include "engine/script/definitions.h"
#include "engine/script/plugins/plugins.h"
#include "serialization/atomic_file.h"
#include "serialization/json/json_writer.h"
#include "serialization/scene_reader.h"
#include "serialization/scene_writer.h"
#include "serialization/spelling.h"

#include "engine/render/material_feature.h"
#include "engine/sound/buses.h"
#include "engine/ui/controls.h"
#include "engine/ui/game_window.h"
#include "serialization/data_files.h"
#include <algorithm>
#include <array>

namespace diorama {
namespace {

constexpr const char* kDefinitionsFile = ".diorama/api.lua";
constexpr const char* kDefaultMain = "main.scene.json";
constexpr auto kSettings =
    std::to_array<std::string_view>({"diorama", "main", "plugins", "editor_plugins", "policies", "pipeline",
                                     "include", "name", "id", "window", "actions", "buses"});

Result<std::vector<StageTree>> stagesFrom(const Value& list) {
    if (!list.isList()) {
        return failure("expected a list of stages, found {}", describe(list));
    }

    std::vector<StageTree> stages;
    for (const Value& item : list.items()) {
        if (item.isText()) {
            stages.push_back({std::string(item.text())});
            continue;
        }
        if (item.members().size() != 1) {
            return failure("a stage is a name or {{\"group\": [stages]}}, but one is {}", describe(item));
        }

        Result<std::vector<StageTree>> children = stagesFrom(item.members().front().value);
        if (!children) {
            return children;
        }
        stages.push_back({item.members().front().key, std::move(*children)});
    }
    return stages;
}

Result<Names> namesFrom(const Value& list) {
    if (!list.isList()) {
        return failure("expected a list of names, found {}", describe(list));
    }

    Names names;
    for (const Value& item : list.items()) {
        if (!item.isText()) {
            return failure("expected a list of names, but it holds {}", describe(item));
        }
        names.emplace_back(item.text());
    }
    return names;
}

Result<std::string> mainFrom(const Value& value, const fs::path& root) {
    if (!value.isText()) {
        return failure("expected a path, found {}", describe(value));
    }
    return resolveInProject(root, value.text()).map([&](const fs::path&) {
        return normalPath(value.text());
    });
}

void readSetting(Project& project, const Member& setting, Diagnostics& diagnostics) {
    const auto store = [&](auto result, auto& place) {
        if (result) {
            place = std::move(*result);
        } else {
            diagnostics.push_back({.path = {setting.key}, .message = result.error()});
        }
    };

    // The features that use these read them for themselves.
    const auto check = [&](const auto& result) {
        if (!result) {
            diagnostics.push_back({.path = {setting.key}, .message = result.error()});
        }
    };

    const auto& [key, value] = setting;
    if (key == "diorama") {
        checkVersion(value, diagnostics);
    } else if (key == "main") {
        store(mainFrom(value, project.root), project.main);
    } else if (key == "policies") {
        store(namesFrom(value), project.config.policies);
    } else if (key == "pipeline") {
        store(stagesFrom(value), project.config.stages);
    } else if (key == "include") {
        store(namesFrom(value), project.include);
    } else if (key == "plugins" || key == "editor_plugins") {
        Names& paths = key == "plugins" ? project.plugins : project.editorPlugins;
        store(namesFrom(value), paths);
        std::ranges::transform(paths, paths.begin(), normalPath);
    } else if (key == "name" || key == "id") {
        check(value.isText() ? Result<void>() : failure("expected text, found {}", describe(value)));
    } else if (key == "window") {
        check(windowSettingsFrom(value));
    } else if (key == "actions") {
        check(actionsFrom(value));
    } else if (key == "buses") {
        check(Buses::from(value));
    } else if (key != "$schema") {
        diagnostics.push_back({.severity = Severity::Warning,
                               .path = {key},
                               .message = "unknown key",
                               .fix = didYouMean(key, kSettings)});
    }
}

Project readProject(const fs::path& root, Diagnostics& diagnostics) {
    Project project{.root = root, .hasFile = true};
    std::optional<SourceMap> source = readSource(forDisplay(root / kProjectFileName), diagnostics);
    std::optional<Value> settings = source ? readJson(*source, diagnostics) : std::nullopt;
    if (!settings) {
        return project;
    }

    settings = respellKeys(*settings, kSettings).value_or(*settings);
    project.source = std::move(*source);
    project.settings = *settings;
    if (!settings->isObject()) {
        diagnostics.push_back(project.source.errorAt(0, "expected an object, found " + describe(*settings)));
    }
    for (const Member& setting : settings->members()) {
        readSetting(project, setting, diagnostics);
    }
    project.source.locate(diagnostics);
    return project;
}

std::optional<std::string> mainSceneOf(const Project& project, Diagnostics& diagnostics) {
    std::error_code error;
    if (std::string main = project.mainOrDefault(); fs::exists(project.root / main, error)) {
        return main;
    }

    std::vector<std::string> scenes = listFiles(project.root, SIZE_MAX);
    std::erase_if(scenes, [](const std::string& file) { return !file.ends_with(kSceneSuffix); });
    if (project.main.empty() && scenes.size() == 1) {
        return scenes.front();
    }

    diagnostics.push_back({.path = {"main"},
                           .message = project.main.empty()
                                          ? "the project names no main scene"
                                          : fmt::format("there is no scene '{}'", project.main),
                           .fix = didYouMean(project.main, scenes)});
    project.source.locate(diagnostics);
    return std::nullopt;
}

} // namespace

std::string Project::mainOrDefault() const {
    return main.empty() ? kDefaultMain : main;
}

Schema Project::extend(const Schema& base, Diagnostics& diagnostics) const {
    const std::size_t known = diagnostics.size();
    Schema schema = withPlugins(base, root, plugins, withDataLoaders({}), diagnostics);
    source.locate(std::span(diagnostics).subspan(known));
    return schema;
}

Project projectAround(const fs::path& folder, Diagnostics& diagnostics) {
    const fs::path start =
        (fs::absolute(folder.empty() ? "." : folder) / "").lexically_normal().parent_path();

    for (fs::path above = start;; above = above.parent_path()) {
        if (std::error_code error; fs::exists(above / kProjectFileName, error)) {
            return readProject(above, diagnostics);
        }
        if (above == above.root_path()) {
            return {.root = start};
        }
    }
}

std::optional<Target> resolveTarget(const fs::path& path, Diagnostics& diagnostics) {
    std::error_code error;
    const bool isFolder = fs::is_directory(path, error);
    const std::size_t known = diagnostics.size();

    Project project = projectAround(isFolder ? path : path.parent_path(), diagnostics);
    if (!isFolder && (path.filename() != kProjectFileName || !fs::exists(path, error))) {
        return Target{std::move(project), path};
    }

    if (!project.hasFile) {
        diagnostics.push_back({.file = path.string(),
                               .message = "this folder is not a project, since it has no diorama.json",
                               .fix = "name a scene file, or start a project with 'diorama new'"});
        return std::nullopt;
    }
    if (project.main.empty() && hasErrors(std::span(diagnostics).subspan(known))) {
        return std::nullopt;
    }

    const std::optional<std::string> main = mainSceneOf(project, diagnostics);
    if (!main) {
        return std::nullopt;
    }

    const fs::path scene = forDisplay(project.root / *main);
    return Target{std::move(project), scene, true};
}

Result<void> writeLuaDefinitions(const fs::path& root, const Schema& schema) {
    std::error_code error;
    if (fs::is_symlink(root / kDefinitionsFile, error) ||
        fs::is_symlink((root / kDefinitionsFile).parent_path(), error)) {
        return failure("'{}' is behind a link, which could lead anywhere", kDefinitionsFile);
    }

    fs::create_directories((root / kDefinitionsFile).parent_path(), error);
    Result<void> written = writeAtomically(root / kDefinitionsFile, luaDefinitions(schema));
    if (!written || fs::exists(fs::symlink_status(root / ".luarc.json", error))) {
        return written;
    }

    const Value settings =
        Value::object({{"runtime.version", "Lua 5.4"},
                       {"runtime.builtin", Value::object({{"io", "disable"}, {"debug", "disable"}})},
                       {"workspace.library", Value::list({".diorama"})}});
    return writeAtomically(root / ".luarc.json", jsonDocument(settings, 1));
}

Result<void> addMergeAttribute(const fs::path& folder) {

    const fs::path file = folder / ".gitattributes";
    std::error_code error;
    if (fs::is_symlink(file, error)) {
        return failure("'{}' is a link, which git does not follow", file.string());
    }

    return (fs::exists(file, error) ? readFile(file) : std::string()).and_then([&](const std::string& old) {
        std::string rules = old;
        for (const char* suffix : {kSceneSuffix, kMaterialSuffix}) {
            const std::string rule = fmt::format("*{} merge=diorama", suffix);
            if (('\n' + rules).find('\n' + rule) == std::string::npos) {
                rules += (rules.empty() || rules.ends_with('\n') ? "" : "\n") + rule + '\n';
            }
        }
        return rules == old ? Result<void>() : writeAtomically(file, rules);
    });
}

} // namespace diorama
