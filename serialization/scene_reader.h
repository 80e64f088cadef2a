#pragma once

#include "engine/scene/scene.h"
#include "serialization/json/json_reader.h"

namespace diorama {

struct SceneFile {
    Scene scene;
    SourceMap source;
};

/// Makes an id for an entity that has none, or one that can't be used. Without one, they are counters.
using IdMaker = std::function<std::string()>;

/// Gives a scene wherever the JSON parses and is an object. Faults in ids and keys are reported here;
/// every other wrong value is kept in the scene, where SceneChecker finds it.
std::optional<SceneFile> readScene(SourceMap source, Diagnostics& diagnostics, const IdMaker& makeId = {});
std::optional<SceneFile> readSceneFile(const fs::path& file, Diagnostics& diagnostics,
                                       const IdMaker& makeId = {});

/// A camera, a light and a floor.
Scene starterScene(const IdMaker& makeId);

} // namespace diorama
