#include "serialization/atomic_file.h"

#include "engine/scene/random_ids.h"

#include <cerrno>
#include <cstdio>
#include <memory>

#if __has_include(<unistd.h>)
#include <fcntl.h>
#include <unistd.h>
#endif

namespace diorama {
namespace {

#if __has_include(<unistd.h>)
bool isSynced(int descriptor) {
    // Pipes and some file systems can't sync, which is no fault.
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP;
}
#endif

bool reachesDisk([[maybe_unused]] std::FILE* stream) {
#if __has_include(<unistd.h>)
    return isSynced(fileno(stream));
#else
    return true;
#endif
}

std::error_code writeWhole(const fs::path& file, std::string_view content) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(file.string().c_str(), "wb"),
                                                                 std::fclose);
    const bool written = stream &&
                         std::fwrite(content.data(), 1, content.size(), stream.get()) == content.size() &&
                         std::fflush(stream.get()) == 0 && reachesDisk(stream.get());
    return {written ? 0 : errno, std::generic_category()};
}

std::error_code replace(const fs::path& file, const fs::file_status& old, std::string_view content) {
    std::error_code error;
    const fs::path target = fs::weakly_canonical(fs::absolute(file), error);
    if (error) {
        return error;
    }

    const fs::path draft = target.parent_path() / (".saving-" + RandomIds().next());
    std::error_code ignored;
    error = writeWhole(draft, content);
    if (!error) {
        if (fs::exists(old)) {
            fs::permissions(draft, old.permissions(), ignored);
        }
        fs::rename(draft, target, error);
    }
    if (error) {
        fs::remove(draft, ignored);
        return error;
    }

    // Until its folder is on the disk too, a power cut could bring back the old file.
    return syncToDisk(target.parent_path());
}

} // namespace

Result<void> writeAtomically(const fs::path& file, std::string_view content) {
    std::error_code error;
    const fs::file_status old = fs::status(file, error);

    if (fs::exists(old) && !fs::is_regular_file(old)) {
        // A device or a pipe must not be replaced by a file.
        error = writeWhole(file, content);
    } else if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
        return failure("cannot write '{}': it is read-only", file.string());
    } else {
        error = replace(file, old, content);
    }

    if (error) {
        return failure("cannot write '{}': {}", file.string(), error.message());
    }
    return {};
}

std::error_code syncToDisk([[maybe_unused]] const fs::path& path) {
#if __has_include(<unistd.h>)
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        // A folder may let files be written into it without being readable itself.
        return {errno == EACCES ? 0 : errno, std::generic_category()};
    }

    const int error = isSynced(descriptor) ? 0 : errno;
    close(descriptor);
    return {error, std::generic_category()};
#else
    return {};
#endif
}

} // namespace diorama
