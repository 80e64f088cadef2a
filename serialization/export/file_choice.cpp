#include "serialization/export/file_choice.h"

#include "serialization/export/export_folder.h"
#include "serialization/git/path_patterns.h"
#include "serialization/git/project_walk.h"
#include "serialization/project_files.h"

#include "serialization/data_files.h"
#include "serialization/scripting/game_test.h"
#include <algorithm>
#include <fmt/ranges.h>

namespace diorama {
namespace {

/// Those are no part of the game, and nobody needs to be told so.
bool holdsOnlyExports(const fs::path& folder) {
    std::error_code error;
    const fs::directory_iterator first(folder, error);
    const bool isEmpty = first == fs::directory_iterator();
    return isExportFolder(folder) ||
           (!isEmpty && std::all_of(first, fs::directory_iterator(), isExportFolder));
}

using Reason = LeftOut::Reason;
using Standing = ProjectEntry::Standing;

/// Git's files, the editor's and the tests, whose absence surprises nobody.
bool isHousekeeping(const std::string& path) {
    const std::string name = fs::path(path).filename().string();
    return name.starts_with(".git") || name.starts_with(".diorama") || name == ".luarc.json" ||
           (path.starts_with("tests/") && path.ends_with(kTestSuffix));
}

class FileChooser {
public:
    FileChooser(const Schema& schema, const Project& project, std::set<std::string> needed,
                const ExportOptions& options)
        : schema_(schema), project_(project), options_(options), included_(project.root),
          taken_(std::move(needed)) {
        included_.add(fmt::to_string(fmt::join(project.include, "\n")));
    }

    std::set<std::string> choose() {
        walkProject(project_.root, [&](const ProjectEntry& entry) { return visit(entry); });

        for (const LeftOut& each : leftOut_) {
            // A buffer is of no kind that a game reads, unless a model names it.
            if (each.reason == Reason::OtherKind && companions_.contains(each.path)) {
                taken_.insert(each.path);
            } else if (options_.onLeftOut) {
                options_.onLeftOut(each);
            }
        }
        return std::move(taken_);
    }

private:
    /// Returns whether to enter it.
    bool visit(const ProjectEntry& entry) {
        if (entry.path == kProjectFileName || taken_.contains(entry.path) || isHousekeeping(entry.path)) {
            return false;
        }
        if (entry.isFolder && holdsOnlyExports(project_.root / entry.path)) {
            return false;
        }

        const std::optional<Reason> reason =
            entry.isFolder ? reasonAgainstFolder(entry) : reasonAgainstFile(entry);
        if (reason) {
            leftOut_.push_back({entry.path + (entry.isFolder ? "/" : ""), *reason});
        } else if (!entry.isFolder) {
            taken_.insert(entry.path);
            for (const fs::path& companion : linkedFiles(schema_, project_.root / entry.path)) {
                companions_.insert(pathInProject(project_.root, companion));
            }
        } else if (entry.standing == Standing::Ignored) {
            ignoredFolders_.push_back(entry.path);
        }
        return !reason;
    }

    std::optional<Reason> reasonAgainstFolder(const ProjectEntry& entry) const {
        std::error_code error;
        if (entry.standing == Standing::Hidden || entry.standing == Standing::OtherProject) {
            return entry.standing == Standing::Hidden ? Reason::Hidden : Reason::OtherProject;
        }
        if (fs::is_symlink(project_.root / entry.path, error)) {
            return Reason::Link;
        }

        const auto next = taken_.lower_bound(entry.path + '/');
        const bool holdsNeeded = next != taken_.end() && next->starts_with(entry.path + '/');
        return entry.standing == Standing::Own || holdsNeeded || isSpeltOut(entry.path)
                   ? std::nullopt
                   : std::optional(Reason::Ignored);
    }

    std::optional<Reason> reasonAgainstFile(const ProjectEntry& entry) const {
        if (entry.standing == Standing::Hidden || entry.standing == Standing::Backup) {
            return entry.standing == Standing::Hidden ? Reason::Hidden : Reason::Backup;
        }

        const bool isIncluded = !project_.include.empty() && included_.cover(entry.path);
        if (entry.standing == Standing::Ignored &&
            !(isIncluded && isSpeltOut(outermostIgnored(entry.path)))) {
            return Reason::Ignored;
        }
        if (isMisleadingLink(project_.root, entry.path)) {
            return Reason::Link;
        }
        if (isIncluded || isLicence(entry.path)) {
            return std::nullopt;
        }
        if (!isGameFile(schema_, entry.path)) {
            return Reason::OtherKind;
        }
        return options_.usedOnly ? std::optional(Reason::Unused) : std::nullopt;
    }

    /// A wildcard such as "*.json" must not sweep up what is ignored, so that takes a pattern which begins
    /// with its path.
    bool isSpeltOut(const std::string& path) const {
        return std::ranges::any_of(project_.include, [&](std::string_view pattern) {
            pattern.remove_prefix(pattern.starts_with('/') ? 1 : 0);
            return pattern == path || pattern.starts_with(path + '/');
        });
    }

    /// The ignored folder that a file lies in, or else the file.
    std::string outermostIgnored(const std::string& path) const {
        const auto folder = std::ranges::find_if(
            ignoredFolders_, [&](const std::string& each) { return path.starts_with(each + '/'); });
        return folder != ignoredFolders_.end() ? *folder : path;
    }

    const Schema& schema_;
    const Project& project_;
    const ExportOptions& options_;
    PathPatterns included_;
    std::set<std::string> taken_;
    std::set<std::string> companions_;
    std::vector<LeftOut> leftOut_;

    /// Those that were entered all the same, outermost first.
    Names ignoredFolders_;
};

} // namespace

std::set<std::string> chooseFiles(const Schema& schema, const Project& project, std::set<std::string> needed,
                                  const ExportOptions& options) {
    return project.hasFile ? FileChooser(schema, project, std::move(needed), options).choose() : needed;
}

bool isMisleadingLink(const fs::path& root, const std::string& path) {
    const std::string real = realPathInProject(root, root / path);

    return real != path && (real.empty() || isHiddenPath(real) || extensionOf(real) != extensionOf(path));
}

Names describeLeftOut(std::span<const LeftOut> all) {
    constexpr std::size_t kMostNamed = 12;

    // In the order of LeftOut::Reason.
    constexpr std::array kReasons{"no game reads this kind of file; \"include\" in diorama.json adds it",
                                  "the game does not use it",
                                  "git or a .dioramaignore ignores it",
                                  "it is hidden",
                                  "it is a link that an export does not follow",
                                  "it is another project, or an earlier export",
                                  "git mergetool has left it behind"};

    std::map<Reason, Names> paths;
    for (const LeftOut& each : all) {
        paths[each.reason].push_back(each.path);
    }

    Names lines;
    for (const auto& [reason, names] : paths) {
        const std::size_t shown = std::min(names.size(), kMostNamed);
        lines.push_back(
            fmt::format("{}{} ({})", fmt::join(std::span(names).first(shown), ", "),
                        shown < names.size() ? fmt::format(" and {} more", names.size() - shown) : "",
                        kReasons.at(static_cast<std::size_t>(reason))));
    }
    return lines;
}

} // namespace diorama
