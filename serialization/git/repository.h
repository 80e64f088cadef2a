#pragma once

#include "assets/files.h"
#include "engine/scene/merge_orders.h"

#include <memory>
#include <optional>

struct git_repository;

namespace diorama {

/// The little that is needed of a git repository, through libgit2. Files are named by their real places.
class GitRepository {
public:
    /// The one that holds a folder. It fails if there is none, or libgit2 cannot read it.
    static Result<GitRepository> around(const fs::path& folder);

    /// One that exists only in memory, so that patterns can be matched without a repository.
    static GitRepository inMemory(const fs::path& folder);

    fs::path workingTree() const;

    /// `path` is from the top of the working tree, and a folder's ends with a slash.
    bool ignores(const std::string& path) const;

    /// Lines as in a .gitignore at the top of the working tree. They come before all files' rules.
    void addIgnoreRules(const std::string& lines);

    /// The user's file of ignore rules, and then the repository's own.
    std::vector<fs::path> excludeFiles() const;

    /// Empty if it is not set.
    std::string setting(const char* name) const;
    Result<void> set(const char* name, const std::string& value);
    std::string attribute(const fs::path& file, const char* name) const;

    /// The three versions that the index holds while a file's merge is unsettled. One that is absent is
    /// empty.
    std::optional<Versions<std::string>> unmergedVersions(const fs::path& file) const;

private:
    GitRepository();

    /// libgit2 counts how often it was started.
    struct Library {
        Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library();
    };

    std::string pathOf(const fs::path& file) const;

    std::shared_ptr<Library> library_ = std::make_shared<Library>();
    std::shared_ptr<git_repository> repository_;
};

/// The nearest folder upward that has a .git, or empty. It is much quicker than opening a repository.
fs::path topOfClone(const fs::path& folder);

} // namespace diorama
