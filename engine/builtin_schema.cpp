#include "engine/builtin_schema.h"

#include "engine/animation/animation_feature.h"
#include "engine/brush/brush_feature.h"
#include "engine/crowd/crowd_feature.h"
#include "engine/game/game_feature.h"
#include "engine/game_ui/game_ui_feature.h"
#include "engine/light_volume/light_volumes.h"
#include "engine/navigation/navigation_feature.h"
#include "engine/particles/particles_feature.h"
#include "engine/physics/joint_feature.h"
#include "engine/physics/physics_feature.h"
#include "engine/pointer/pointer.h"
#include "engine/render/render_feature.h"
#include "engine/scatter/scatter_feature.h"
#include "engine/scene/instance.h"
#include "engine/script/script_feature.h"
#include "engine/sound/sound_feature.h"
#include "engine/spatial/spatial_feature.h"
#include "engine/spline/spline_feature.h"
#include "engine/stream/stream_feature.h"
#include "engine/terrain/terrain_feature.h"
#include "engine/timeline/timeline_feature.h"
#include "engine/ui/ui_feature.h"
#include "engine/walker/walkers.h"
#include "engine/world/entity_messages.h"

namespace diorama {

Schema builtinSchema() {
    Schema schema;
    schema.assetKinds.add(
        {.name = "scene", .folder = "prefabs", .extensions = {kSceneSuffix}, .use = AssetKind::Use::Place});
    schema.assetKinds.add({.name = "file", .folder = "data"});
    addSpatialFeature(schema);
    describeBrush(schema);
    describeSpline(schema);
    addRenderFeature(schema);
    addUiFeature(schema);
    addAnimationFeature(schema);
    addPhysicsFeature(schema);
    addJoints(schema);
    addGameUiFeature(schema);
    addPointerFeature(schema);
    addBrushFeature(schema);
    addWalkerFeature(schema);
    addSplineFeature(schema);
    addTerrainFeature(schema);
    addScatterFeature(schema);
    addNavigationFeature(schema);
    addCrowdFeature(schema);
    addLightVolumeFeature(schema);
    addParticlesFeature(schema);
    addSoundFeature(schema);
    addTimelineFeature(schema);
    addGameFeature(schema);
    addStreamFeature(schema);
    addEntityMessages(schema);
    addScriptFeature(schema);
    schema.markAsBuiltin();
    return schema;
}

} // namespace diorama
