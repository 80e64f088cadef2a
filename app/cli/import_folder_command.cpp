#include "app/cli/commands.h"
#include "app/cli/converter_process.h"
#include "assets/gltf/container.h"
#include "assets/gltf/gltf_loader.h"
#include "assets/image_pool.h"
#include "assets/utf8.h"
#include "serialization/atomic_file.h"
#include "serialization/project_files.h"
#include <set>

namespace diorama {
namespace {

constexpr std::size_t kMostFilesImported = 100'000;

/// Where the files go that a model needs from outside the folder.
constexpr const char* kExternalFolder = "external";

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Copies a kit with its layout, and converts its models on the way. A file that fails leaves the others
/// alone.
class FolderImport {
public:
    FolderImport(const Schema& schema, const ImportRequest& request, std::vector<std::string> paths)
        : schema_(schema), request_(request), from_(fs::absolute(request.source / "").lexically_normal()),
          paths_(std::move(paths)) {}

    int run() {
        for (std::size_t i = 0; i < paths_.size(); ++i) {
            if (request_.showsProgress) {
                fmt::print("{}/{} {}\n", i + 1, paths_.size(), validUtf8(paths_[i]));
                std::fflush(stdout);
            }
            if (const Result<void> taken = take(paths_[i]); !taken) {
                note(Severity::Error, paths_[i], "cannot import it: " + taken.error());
                ++failed_;
            }
        }

        const int status = report(diagnostics_);
        std::erase_if(unknown_, [&](const std::string& path) { return written_.contains(path); });
        for (const std::string& path : unknown_) {
            fmt::print(stderr, "left out: {}\n", validUtf8(path));
        }
        fmt::print("{}\n", summary());
        return status;
    }

private:
    /// Scenes and scripts are left out, since the paths in them are those of another project.
    bool isArt(const std::string& path) const {
        return needsConverting(path) ||
               (isGameFile(schema_, path) && !path.ends_with(kSceneSuffix) && extensionOf(path) != ".lua");
    }

    Result<void> take(const std::string& path) {
        if (!isArt(path) && !isLicence(path)) {
            // An OBJ's materials go into its .glb file.
            if (extensionOf(path) != ".mtl") {
                unknown_.push_back(path);
            }
            return {};
        }

        if (!isUtf8(path)) {
            return failure("its name is not UTF-8, as happens to files from old Windows archives; rename it");
        }
        if (!mayCopyCompanion(from_ / path, from_) && !gltf::isModelFile(path) && !needsConverting(path)) {
            return failure("it is a link that leads out of the folder");
        }

        if (needsConverting(path) || gltf::isModelFile(path)) {
            return (needsConverting(path) ? convert(path) : copyModel(path)).map([&] { ++models_; });
        }
        return copy(from_ / path, path);
    }

    Result<void> convert(const std::string& path) {
        // Kits often have each model in several formats.
        std::string output = fs::path(path).replace_extension(".glb").string();
        if (std::ranges::binary_search(paths_, output) || written_.contains(output)) {
            output = path + ".glb";
        }

        return convertInChildProcess(from_ / path, {request_.units, from_})
            .and_then([&](const Converted& converted) {
                for (const std::string& warning : converted.warnings) {
                    note(Severity::Warning, path, warning);
                }
                return writeModel(converted.glb, output);
            });
    }

    Result<void> copyModel(const std::string& path) {
        // Holding the last model keeps its images, so that a kit's atlas is decoded once.
        Result<Model> model = loadGltf(from_ / path, LoadContext{from_.root_path(), images_});
        if (!model) {
            return tl::unexpected(model.error());
        }

        lastModel_ = std::move(*model);
        for (const ModelProblem& problem : lastModel_.problems) {
            note(Severity::Warning, path, problem.message);
        }
        return readFile(from_ / path).and_then([&](const std::string& bytes) {
            return writeModel(bytes, path);
        });
    }

    /// With the files that it links to.
    Result<void> writeModel(const std::string& bytes, const std::string& path) {
        const fs::path folder = fs::path(path).parent_path();
        Result<void> copied;

        const std::string relinked =
            gltf::withLinksRewritten(bytes, [&](const std::string& link) -> std::optional<std::string> {
                const fs::path file = (from_ / folder / link).lexically_normal();
                if (!copied || !mayCopyCompanion(file, from_)) {
                    return std::nullopt;
                }

                const std::string place = placeOf(file);
                const std::string relative = fs::path(place).lexically_relative(folder).generic_string();
                copied = copy(file, place);
                return relative != normalPath(link) ? std::optional(relative) : std::nullopt;
            });
        return copied.and_then([&] { return write(relinked, path); });
    }

    std::string placeOf(const fs::path& file) const {
        if (std::string inside = pathInProject(from_, file); !inside.empty()) {
            return inside;
        }

        fs::path place = kExternalFolder;
        for (const fs::path& step : file.lexically_relative(from_)) {
            if (step != "..") {
                place /= step;
            }
        }
        return place.generic_string();
    }

    Result<void> copy(const fs::path& file, const std::string& path) {
        if (written_.contains(path)) {
            return {};
        }
        return readAssetFile(file).and_then([&](const std::string& bytes) { return write(bytes, path); });
    }

    Result<void> write(const std::string& bytes, const std::string& path) {
        const fs::path file = request_.output / path;
        std::error_code error;
        const bool exists = fs::exists(file, error);
        if (!exists || readFile(file) != bytes) {
            if (exists && !request_.overwrites) {
                return failure("a different '{}' exists already; --force replaces it", file.string());
            }

            fs::create_directories(file.parent_path(), error);
            if (Result<void> done = writeAtomically(file, bytes); !done) {
                return done;
            }
        }

        written_.insert(path);
        return {};
    }

    void note(Severity severity, const std::string& path, std::string message) {
        diagnostics_.push_back({.severity = severity,
                                .file = validUtf8((request_.source / path).string()),
                                .message = std::move(message)});
    }

    std::string summary() const {
        std::string text = fmt::format("Imported {} and {}.", counted(models_, "model"),
                                       counted(written_.size() - models_, "other file"));
        if (failed_ > 0) {
            text += fmt::format(" {} could not be imported.", counted(failed_, "file"));
        }
        if (!unknown_.empty()) {
            text += fmt::format(" Left out {} of another kind.", counted(unknown_.size(), "file"));
        }
        return text;
    }

    const Schema& schema_;
    const ImportRequest& request_;
    fs::path from_;

    /// Sorted. All paths here are relative to the folder.
    std::vector<std::string> paths_;
    std::set<std::string> written_;
    std::vector<std::string> unknown_;
    std::size_t models_ = 0;
    std::size_t failed_ = 0;
    Diagnostics diagnostics_;

    ImagePool images_;
    Model lastModel_;
};

} // namespace

int importFolderCommand(const Schema& schema, const ImportRequest& request) {
    if (extensionOf(request.output) == ".glb" || request.output.string().ends_with(kSceneSuffix)) {
        report(failure("'{}' is a folder, so the output must be a folder too", request.source.string()));
        return kExitWrongCall;
    }

    // Folders and hidden files count against the listing's limit too, so it looks a good deal further.
    std::vector<std::string> paths = listFiles(request.source, 10 * kMostFilesImported);
    if (paths.size() > kMostFilesImported) {
        return report(failure("'{}' has more than {} files; import a part of it", request.source.string(),
                              kMostFilesImported));
    }
    // What an earlier import has put inside the folder is no part of it.
    if (pathInProject(request.output, request.source).empty()) {
        std::erase_if(paths, [&](const std::string& path) {
            return !pathInProject(request.output, request.source / path).empty();
        });
    }
    if (paths.empty()) {
        return report(failure("'{}' has no files", request.source.string()));
    }
    return FolderImport(schema, request, std::move(paths)).run();
}

} // namespace diorama
