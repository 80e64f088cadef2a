#include "serialization/git/git_setup.h"

#include "engine/render/material_feature.h"
#include "serialization/git/repository.h"
#include "serialization/installation.h"
#include "serialization/project.h"

namespace diorama {
namespace {

constexpr const char* kDriverSetting = "merge.diorama.driver";

/// As one word for the shell, within a command in which git replaces what follows a '%'.
std::string quotedForDriver(const std::string& text) {
    std::string quoted = "'";
    for (const char letter : text) {
        quoted += letter == '\'' ? "'\\''" : std::string(letter == '%' ? 2 : 1, letter);
    }
    return quoted + "'";
}

/// If the program is missing or crashes, git would leave our side alone in the file, where `git add` loses
/// theirs. So the command itself then writes all three versions between conflict markers.
std::string driverCommand() {
    return fmt::format(
        "PATH=\"$PATH\":{} diorama merge --path=%P %O %A %B; status=$?; if [ $status -gt 1 ]; then "
        "{{ echo '<<<<<<< ours'; cat %A; echo; echo '||||||| base'; cat %O; echo; echo '======='; "
        "cat %B; echo; echo '>>>>>>> theirs'; }} >%A.all && mv %A.all %A; fi; [ $status -eq 0 ]",
        quotedForDriver(programFolder().string()));
}

bool hasAttribute(const GitRepository& repository, const fs::path& project) {
    return std::ranges::all_of(std::array{kSceneSuffix, kMaterialSuffix}, [&](const char* suffix) {
        std::error_code error;
        return repository.attribute(fs::canonical(project, error) / (std::string("any") + suffix), "merge") ==
               "diorama";
    });
}

} // namespace

bool needsGitSetup(const fs::path& project) {
    if (topOfClone(project).empty()) {
        return false;
    }

    const Result<GitRepository> repository = GitRepository::around(project);
    std::error_code error;
    if (!repository || repository->ignores(pathInProject(repository->workingTree(),
                                                         fs::canonical(project, error) / kProjectFileName))) {
        return false;
    }

    const std::string driver = repository->setting(kDriverSetting);
    return driver.empty() || driver == "diorama merge %O %A %B" || !hasAttribute(*repository, project);
}

Result<void> setUpGit(const fs::path& project) {
    Result<GitRepository> repository = GitRepository::around(project);
    if (!repository) {
        return failure("'{}' is in no git repository that can be read ({}); run 'git init' first",
                       project.string(), repository.error());
    }

    return repository->set("merge.diorama.name", "Diorama scenes, by entity and field")
        .and_then([&] { return repository->set(kDriverSetting, driverCommand()); })
        .and_then(
            [&] { return hasAttribute(*repository, project) ? Result<void>() : addMergeAttribute(project); });
}

} // namespace diorama
