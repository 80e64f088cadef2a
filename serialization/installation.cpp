#include "serialization/installation.h"

#include "engine/schema/near_miss.h"
#include "serialization/project.h"
#include "serialization/project_files.h"

#include <sstream>

namespace diorama {
namespace {

constexpr const char* kPlayerName = "diorama-player";

/// The player's search path names it too, in installer/CMakeLists.txt.
constexpr const char* kPlayerLibraries = "diorama-player.libs/";

Result<Player> findLinuxPlayer() {
    std::error_code error;
    const Result<std::string> list = readFile(sharedFolder() / "player-libraries.txt");
    if (!list || !fs::exists(programFolder() / kPlayerName, error)) {
        return failure("there is no {} beside this program", kPlayerName);
    }

    std::map<std::string, fs::path> files{
        {kPlayerName, programFolder() / kPlayerName},
        {fmt::format("{}licences.txt", kPlayerLibraries), sharedFolder() / "licences.txt"}};
    std::istringstream lines(*list);
    for (std::string line; std::getline(lines, line);) {
        // An installation from the archive has copies of its own.
        const fs::path name = fs::path(line).filename();
        const fs::path own = programFolder().parent_path() / "lib/diorama" / name;
        files[kPlayerLibraries + name.string()] = fs::exists(own, error) ? own : fs::path(line);
    }
    return Player{Platform::Linux, files};
}

Result<Player> findWebPlayer() {
    Player player{Platform::Web};
    for (const char* name : {"index.html", "player.js", "engine.bin", "licences.txt"}) {
        player.files[name] = sharedFolder() / "web" / name;
        if (std::error_code error; !fs::exists(player.files[name], error)) {
            return failure(
                "this Diorama has no web player; build it once with './dev web' in the source folder, "
                "or install a package of Diorama, which includes it");
        }
    }
    return player;
}

} // namespace

fs::path programFolder() {
    std::error_code error;
    return fs::read_symlink("/proc/self/exe", error).parent_path();
}

fs::path sharedFolder() {
    return programFolder().parent_path() / "share/diorama";
}

Result<Player> findPlayer(Platform platform) {
    return platform == Platform::Web ? findWebPlayer() : findLinuxPlayer();
}

std::vector<std::string> exampleNames() {
    Names names;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(sharedFolder() / "examples", error)) {
        if (fs::exists(entry.path() / kProjectFileName, error)) {
            names.push_back(entry.path().filename().string());
        }
    }
    std::ranges::sort(names);
    return names;
}

Result<fs::path> copyOfExample(const std::string& name, const fs::path& folder) {
    if (std::ranges::count(exampleNames(), name) == 0) {
        return failure("there is no example '{}'; {}", name, suggestAmong(name, exampleNames()));
    }
    if (std::error_code error; fs::exists(folder / name / kProjectFileName, error)) {
        return folder / name;
    }

    // The project's file comes last, so that a copy which was cut short is finished the next time.
    const fs::path original = sharedFolder() / "examples" / name;
    std::vector<fs::path> files;
    for (const std::string& path : listFiles(original, SIZE_MAX)) {
        files.push_back(original / path);
    }
    std::ranges::stable_partition(files,
                                  [](const fs::path& file) { return file.filename() != kProjectFileName; });
    return copyMissing(files, original, folder / name).map([&] { return folder / name; });
}

} // namespace diorama
