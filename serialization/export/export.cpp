#include "serialization/export.h"
#include "assets/utf8.h"
#include "engine/scene/check.h"
#include "serialization/export/export_folder.h"
#include "serialization/export/file_choice.h"
#include "serialization/export/web_site.h"
#include "serialization/json/json_writer.h"

#include <algorithm>

namespace diorama {
namespace {

/// One export, from its checked first scene on.
class Exporter {
public:
    Exporter(const Schema& schema, const Project& project, std::string main, const ExportOptions& options,
             Diagnostics& diagnostics)
        : schema_(schema), project_(project), main_(std::move(main)), options_(options),
          diagnostics_(diagnostics), checked_{main_} {}

    /// Those that are missing have had their errors.
    void need(const std::vector<fs::path>& files) {
        for (const fs::path& file : files) {
            if (std::error_code error; fs::is_regular_file(file, error)) {
                needed_.insert(pathInProject(project_.root, file));
            }
        }
    }

    /// The other scenes go along, with the files that they need. Unless `areStrict`, their errors stop
    /// nothing.
    void addOtherScenes(bool areStrict) {
        if (project_.hasFile && !options_.usedOnly) {
            for (const fs::path& scene : otherScenes(project_, project_.root / main_)) {
                if (!isMisleadingLink(project_.root, pathInProject(project_.root, scene))) {
                    need({scene});
                }
            }
        }

        for (std::vector<fs::path> scenes = takeUnchecked(); !scenes.empty(); scenes = takeUnchecked()) {
            Diagnostics found;
            need(checkScenes(schema_, project_, scenes, found));
            tell(std::move(found), areStrict);
        }
    }

    bool write(ExportContents::mapped_type scene, const fs::path& destination, const Player& player) {
        if (std::holds_alternative<fs::path>(scene)) {
            needed_.insert(main_);
        }
        checkNeeded();
        if (options_.checkFiles) {
            options_.checkFiles({needed_.begin(), needed_.end()}, diagnostics_);
        }
        if (hasErrors(diagnostics_)) {
            return false;
        }

        ExportContents contents;
        needed_.insert(main_);
        for (const std::string& path : chooseFiles(schema_, project_, needed_, options_)) {
            contents[path] = project_.root / path;
        }
        contents[main_] = std::move(scene);
        contents[kProjectFileName] = jsonDocument(
            project_.settings.without("editor_plugins").with("diorama", kFormatVersion).with("main", main_),
            2);

        const Result<ExportContents> all = withPlayer(std::move(contents), player);
        if (!all) {
            diagnostics_.push_back({.file = forDisplay(project_.root).string(), .message = all.error()});
            return false;
        }

        std::error_code error;
        const fs::path folder = fs::weakly_canonical(fs::absolute(destination), error);
        const Result<void> written = fs::equivalent(project_.root, folder, error)
                                         ? failure("that is the project's own folder")
                                         : writeExportFolder(folder, *all);
        if (!written) {
            diagnostics_.push_back(
                {.file = destination.string(), .message = "cannot export here: " + written.error()});
        }
        return written.has_value();
    }

private:
    Result<ExportContents> withPlayer(ExportContents game, const Player& player) const {
        if (player.platform == Platform::Web) {
            const std::string name(project_.settings["name"].text());
            return webSiteOf(game, player, name.empty() ? project_.root.filename().string() : name);
        }

        for (const auto& [path, file] : player.files) {
            game[path] = file;
        }
        return game;
    }

    std::vector<fs::path> takeUnchecked() {
        std::vector<fs::path> scenes;
        for (const std::string& path : needed_) {
            if (path.ends_with(kSceneSuffix) && checked_.insert(path).second) {
                scenes.push_back(forDisplay(project_.root / path));
            }
        }
        return scenes;
    }

    void tell(Diagnostics found, bool isStrict) {
        std::set<std::string> told;
        for (const Diagnostic& problem : diagnostics_) {
            told.insert(problem.text());
        }

        for (Diagnostic& problem : found) {
            if (!told.contains(problem.text()) &&
                (isStrict || std::exchange(problem.severity, Severity::Warning) == Severity::Error)) {
                diagnostics_.push_back(std::move(problem));
            }
        }
    }

    void checkNeeded() {
        if (!isUtf8(main_)) {
            diagnostics_.push_back({.file = validUtf8(main_),
                                    .message = "its name is not UTF-8, so diorama.json cannot hold it",
                                    .fix = "rename it"});
        }

        for (const std::string& path : needed_) {
            if (isMisleadingLink(project_.root, path)) {
                diagnostics_.push_back({.file = forDisplay(project_.root / path).string(),
                                        .message = "the game needs it, but a link there leads out of the "
                                                   "project, or to a file that is hidden or of another kind",
                                        .fix = "put a copy in its place"});
            }
        }
    }

    const Schema& schema_;
    const Project& project_;
    std::string main_;
    const ExportOptions& options_;
    Diagnostics& diagnostics_;
    std::set<std::string> needed_;
    std::set<std::string> checked_;
};

} // namespace

bool exportTarget(const Schema& schema, const Target& target, const fs::path& destination,
                  Diagnostics& diagnostics, const Player& player, const ExportOptions& options) {
    Exporter exporter(schema, target.project, pathInProject(target.project.root, target.scene), options,
                      diagnostics);
    exporter.need(checkScenes(schema, target.project, {target.scene}, diagnostics));
    if (target.isWholeProject || !hasErrors(diagnostics)) {
        exporter.addOtherScenes(target.isWholeProject);
    }
    return exporter.write(target.scene, destination, player);
}

bool exportScene(const Schema& schema, const Project& project, const std::string& scenePath, SourceMap text,
                 const fs::path& destination, Diagnostics& diagnostics, const Player& player,
                 const ExportOptions& options) {
    Game game(schema, project);
    const SourceMap source = text;
    std::optional<SceneFile> file = readScene(std::move(text), game.world().schema(), diagnostics);
    if (!file) {
        return false;
    }

    std::ranges::copy(game.problems(), std::back_inserter(diagnostics));
    game.world().setScenePath(scenePath);
    game.spawnScene(std::move(*file), diagnostics);

    Exporter exporter(schema, project, scenePath, options, diagnostics);
    exporter.need(game.filesUsed());
    if (!hasErrors(diagnostics)) {
        exporter.addOtherScenes(false);
    }
    return exporter.write(std::string(source.text()), destination, player);
}

} // namespace diorama
