#include "serialization/migrations.h"

#include "engine/scene/check.h"

#include <array>

namespace diorama {
namespace {

/// Raising kFormatVersion takes a step here, and a project that the new version has saved in
/// tests/serialization/frozen.
constexpr std::array<Migration, 0> kMigrations{};

static_assert(kMigrations.size() + 1 == kFormatVersion);

} // namespace

std::span<const Migration> sceneMigrations() {
    return kMigrations;
}

Result<void> migrate(Scene& scene, int version, std::span<const Migration> steps) {
    for (; version <= std::ssize(steps); ++version) {
        if (const Result<Edits> done = scene.apply(steps[version - 1](scene)); !done) {
            return failure("it cannot be brought from format version {} to {}: {}", version, version + 1,
                           done.error());
        }
    }
    return {};
}

} // namespace diorama
