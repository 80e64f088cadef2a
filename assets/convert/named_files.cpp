#include "assets/convert/named_files.h"

#include <algorithm>

namespace diorama::convert {
namespace {

/// A model may lie in a huge folder, such as Downloads.
constexpr std::size_t kMostFilesSearched = 20'000;

std::optional<fs::path> entryIgnoringCase(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) {
        return folder / name;
    }

    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry);
         entry.increment(error)) {
        if (equalIgnoringCase(entry->path().filename().string(), name.string())) {
            return entry->path();
        }
    }
    return std::nullopt;
}

std::optional<fs::path> followIgnoringCase(const fs::path& folder, const fs::path& path) {
    std::optional<fs::path> reached = folder;
    for (auto step = path.begin(); reached && step != path.end(); ++step) {
        reached = entryIgnoringCase(*reached, *step);
    }
    return reached ? std::optional(reached->lexically_normal()) : std::nullopt;
}

int sharedEndingOf(fs::path first, fs::path second) {
    int steps = 0;
    for (; first.has_filename() && equalIgnoringCase(first.filename().string(), second.filename().string());
         ++steps) {
        first = first.parent_path();
        second = second.parent_path();
    }
    return steps;
}

} // namespace

std::optional<fs::path> NamedFiles::find(std::string_view name) {
    name.remove_suffix(name.size() - (name.find_last_not_of(" \t\"") + 1));
    name.remove_prefix(name.starts_with('"') ? 1 : 0);

    const fs::path path = normalPath(name);
    const std::optional<fs::path> file = followIgnoringCase(folder_, path);
    return file && checkIsFile(*file) ? file : findByEnding(path);
}

std::optional<fs::path> NamedFiles::findByEnding(const fs::path& path) {
    if (!nearby_) {
        nearby_.emplace();

        // Kits often have their models in one folder, and the textures in the next.
        for (const char* place : {".", "../textures", "../texture"}) {
            if (const std::optional<fs::path> folder = followIgnoringCase(folder_, place)) {
                for (const std::string& file : listFiles(*folder, kMostFilesSearched)) {
                    nearby_->push_back(*folder / file);
                }
            }
        }
    }

    // Of equally good ones, the least deep.
    const auto best = std::ranges::max_element(*nearby_, {}, [&](const fs::path& file) {
        return std::pair(sharedEndingOf(file, path), -std::distance(file.begin(), file.end()));
    });
    return best != nearby_->end() && sharedEndingOf(*best, path) > 0 ? std::optional(*best) : std::nullopt;
}

} // namespace diorama::convert
