#pragma once

#include "engine/scene/progress.h"
#include "engine/scene/scene.h"
#include "engine/schema/schema.h"
#include "serialization/json/json_reader.h"

namespace diorama {

class Staging;

struct SceneFile {
    Scene scene;
    SourceMap source;

    /// Whether names were read in the schema's spelling and not the text's.
    bool isRespelt = false;
};

/// Makes an id for an entity that has none, or one that can't be used. Without one, they are counters.
using IdMaker = std::function<std::string()>;

/// Gives a scene wherever the JSON parses and is an object. Faults in ids and keys are reported here;
/// every other wrong value is kept in the scene, where SceneChecker finds it. The schema says how names are
/// spelt.
std::optional<SceneFile> readScene(SourceMap source, const Schema& schema, Diagnostics& diagnostics,
                                   const IdMaker& makeId = {}, const Progress& progress = {});
std::optional<SceneFile> readSceneFile(const fs::path& file, const Schema& schema, Diagnostics& diagnostics,
                                       const IdMaker& makeId = {}, const Progress& progress = {});

/// The same for a scene that is only to be spawned. A large file is never held as a whole: `staging` takes
/// what it can, and the text is read again if a diagnostic needs its place.
std::optional<SceneFile> streamSceneFile(const fs::path& file, const Schema& schema, Staging& staging,
                                         Diagnostics& diagnostics);

/// The ids that were made up while a file was read, in order.
std::vector<std::string> madeUpIds(const SourceMap& source);

/// Gives those again, so that another reading of the file has the same entities; and then those of
/// `otherwise`.
IdMaker repeatingIds(std::vector<std::string> ids, IdMaker otherwise);

/// A camera, a light and a floor.
Scene starterScene(const IdMaker& makeId);

} // namespace diorama
