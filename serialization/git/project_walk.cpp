#include "serialization/git/project_walk.h"

#include "serialization/git/path_patterns.h"

#include <algorithm>
#include <fmt/ranges.h>
#include <regex>

namespace diorama {
namespace {

/// Git's rules for a project, with those of its .dioramaignore files.
class IgnoreRules {
public:
    /// Outside a repository, and in one that ignores the whole project, only the project's own rules count.
    explicit IgnoreRules(const fs::path& root) : top_(root), patterns_(root) {
        if (const fs::path top = topOfClone(root); !top.empty() && !takeRulesAbove(root, top)) {
            top_ = root;
            patterns_ = PathPatterns(root);
        }
    }

    void read(const fs::path& file) {
        if (std::error_code error; fs::exists(file, error)) {
            patterns_.add(readFile(file).value_or(""), pathInProject(top_, file.parent_path()));
        }
    }

    bool ignore(const fs::path& file, bool isFolder) const {
        return patterns_.match(pathInProject(top_, file), isFolder);
    }

private:
    /// False if they ignore the project itself.
    bool takeRulesAbove(const fs::path& root, const fs::path& top) {
        top_ = top;

        // libgit2 cannot open every repository that git can, but the rules in one still hold.
        const Result<GitRepository> repository = GitRepository::around(top);
        const std::vector<fs::path> excludes =
            repository ? repository->excludeFiles() : std::vector{top / ".git/info/exclude"};
        for (const fs::path& file : excludes) {
            patterns_.add(readFile(file).value_or(""));
        }

        for (fs::path folder = top; const fs::path& step : root.lexically_relative(top)) {
            if (step != ".") {
                read(folder / ".gitignore");
                folder /= step;
                if (ignore(folder, true)) {
                    return false;
                }
            }
        }
        return true;
    }

    fs::path top_;
    PathPatterns patterns_;
};

bool isMergeBackup(const std::string& name) {
    static const std::regex kBackup("_(BACKUP|BASE|LOCAL|REMOTE)_[0-9]{3,}[.]");
    return std::regex_search(name, kBackup);
}

class ProjectWalk {
public:
    ProjectWalk(fs::path root, const std::function<bool(const ProjectEntry&)>& visit)
        : root_(std::move(root)), rules_(root_), visit_(visit) {}

    void enter(const fs::path& folder, bool isIgnored) {
        rules_.read(folder / ".gitignore");
        rules_.read(folder / ".dioramaignore");

        std::error_code error;

        std::vector<fs::directory_entry> files(fs::directory_iterator(folder, error),
                                               fs::directory_iterator());
        std::sort(files.begin(), files.end());
        for (const fs::directory_entry& file : files) {
            ProjectEntry entry{pathInProject(root_, file), file.is_directory(error)};
            if (!entry.isFolder && !file.is_regular_file(error)) {
                continue;
            }

            if (file.path().filename().string().starts_with('.')) {
                entry.standing = ProjectEntry::Standing::Hidden;
            } else if (entry.isFolder && fs::exists(file.path() / kProjectFileName, error)) {
                entry.standing = ProjectEntry::Standing::OtherProject;
            } else if (!entry.isFolder && isMergeBackup(file.path().filename())) {
                entry.standing = ProjectEntry::Standing::Backup;
            } else if (isIgnored || rules_.ignore(file, entry.isFolder)) {
                entry.standing = ProjectEntry::Standing::Ignored;
            }

            if (visit_(entry) && entry.isFolder && !file.is_symlink(error)) {
                enter(file, entry.standing == ProjectEntry::Standing::Ignored);
            }
        }
    }

private:
    fs::path root_;
    IgnoreRules rules_;
    const std::function<bool(const ProjectEntry&)>& visit_;
};

} // namespace

void walkProject(const fs::path& root, const std::function<bool(const ProjectEntry&)>& visit) {
    std::error_code error;
    if (const fs::path real = fs::canonical(root, error); !error) {
        ProjectWalk(real, visit).enter(real, false);
    }
}

} // namespace diorama
