#include "serialization/git/repository.h"

#include <git2.h>
#include <git2/sys/repository.h>

namespace diorama {
namespace {

/// Calls one of libgit2's functions that give an object through their first argument. Null if it fails.
template <class T, class... Parameters, class... Arguments>
std::shared_ptr<T> obtain(void (*release)(T*), int (*make)(T**, Parameters...), Arguments... arguments) {
    T* object = nullptr;
    return make(&object, arguments...) == 0 ? std::shared_ptr<T>(object, release) : nullptr;
}

std::string lastGitError() {
    const git_error* error = git_error_last();
    return error != nullptr ? error->message : "no reason given";
}

} // namespace

GitRepository::Library::Library() {
    git_libgit2_init();
}

GitRepository::Library::~Library() {
    git_libgit2_shutdown();
}

GitRepository::GitRepository() = default;

Result<GitRepository> GitRepository::around(const fs::path& folder) {
    GitRepository found;
    found.repository_ = obtain(git_repository_free, git_repository_open_ext, folder.c_str(), 0U, nullptr);
    if (!found.repository_) {
        return failure("{}", lastGitError());
    }
    if (git_repository_is_bare(found.repository_.get()) != 0) {
        return failure("the repository has no working tree");
    }
    return found;
}

GitRepository GitRepository::inMemory(const fs::path& folder) {
    GitRepository made;
    made.repository_ = obtain(git_repository_free, git_repository_new);
    if (!made.repository_ || git_repository_set_workdir(made.repository_.get(), folder.c_str(), 0) != 0) {
        throw std::runtime_error(
            fmt::format("cannot read the ignore rules of '{}': {}", folder.string(), lastGitError()));
    }
    return made;
}

fs::path GitRepository::workingTree() const {
    return git_repository_workdir(repository_.get());
}

bool GitRepository::ignores(const std::string& path) const {
    int isIgnored = 0;
    return git_ignore_path_is_ignored(&isIgnored, repository_.get(), path.c_str()) == 0 && isIgnored != 0;
}

void GitRepository::addIgnoreRules(const std::string& lines) {
    git_ignore_add_rule(repository_.get(), lines.c_str());
}

std::vector<fs::path> GitRepository::excludeFiles() const {
    const auto config = obtain(git_config_free, git_repository_config_snapshot, repository_.get());
    git_buf found{};
    const std::unique_ptr<git_buf, void (*)(git_buf*)> owner(&found, git_buf_dispose);

    fs::path personal;
    if (config && git_config_get_path(&found, config.get(), "core.excludesFile") == 0) {
        personal = found.ptr;
    } else if (git_libgit2_opts(GIT_OPT_GET_SEARCH_PATH, GIT_CONFIG_LEVEL_XDG, &found) == 0) {
        personal = fs::path(found.ptr) / "ignore";
    }
    return {personal, fs::path(git_repository_commondir(repository_.get())) / "info/exclude"};
}

std::string GitRepository::setting(const char* name) const {
    const auto config = obtain(git_config_free, git_repository_config_snapshot, repository_.get());
    const char* value = nullptr;
    return config && git_config_get_string(&value, config.get(), name) == 0 ? value : "";
}

Result<void> GitRepository::set(const char* name, const std::string& value) {
    const auto config = obtain(git_config_free, git_repository_config, repository_.get());
    if (!config || git_config_set_string(config.get(), name, value.c_str()) != 0) {
        return failure("cannot set {}: {}", name, lastGitError());
    }
    return {};
}

std::string GitRepository::attribute(const fs::path& file, const char* name) const {
    const char* value = nullptr;
    const bool isRead = git_attr_get(&value, repository_.get(), GIT_ATTR_CHECK_FILE_THEN_INDEX,
                                     pathOf(file).c_str(), name) == 0;
    return isRead && git_attr_value(value) == GIT_ATTR_VALUE_STRING ? value : "";
}

std::optional<Versions<std::string>> GitRepository::unmergedVersions(const fs::path& file) const {
    const auto index = obtain(git_index_free, git_repository_index, repository_.get());
    Versions<const git_index_entry*> entries{};
    if (!index || git_index_conflict_get(&entries.base, &entries.ours, &entries.theirs, index.get(),
                                         pathOf(file).c_str()) != 0) {
        return std::nullopt;
    }

    const auto textOf = [&](const git_index_entry* entry) {
        const auto blob = entry != nullptr
                              ? obtain(git_blob_free, git_blob_lookup, repository_.get(), &entry->id)
                              : nullptr;
        return blob ? std::string(static_cast<const char*>(git_blob_rawcontent(blob.get())),
                                  git_blob_rawsize(blob.get()))
                    : std::string();
    };
    return Versions<std::string>{textOf(entries.base), textOf(entries.ours), textOf(entries.theirs)};
}

std::string GitRepository::pathOf(const fs::path& file) const {
    return pathInProject(workingTree(), file);
}

fs::path topOfClone(const fs::path& folder) {
    for (fs::path top = fs::absolute(folder); top.has_relative_path(); top = top.parent_path()) {
        if (std::error_code error; fs::exists(top / ".git", error)) {
            return top;
        }
    }
    return {};
}

} // namespace diorama
