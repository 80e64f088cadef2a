#include "engine/builtin_schema.h"

#include "engine/render/render_feature.h"
#include "engine/spatial/spatial_feature.h"

namespace diorama {

Schema builtinSchema() {
    Schema schema;
    addSpatialFeature(schema);
    addRenderFeature(schema);
    return schema;
}

} // namespace diorama
