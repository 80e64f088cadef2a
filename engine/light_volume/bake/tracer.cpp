#include "engine/light_volume/bake/tracer.h"

#include "engine/render/draw_list.h"

#include <embree3/rtcore.h>
#include <set>

namespace diorama {

namespace {

using LinearTable = std::array<float, 256>;

struct RayContext {
    /// First, since Embree hands its address to the filter.
    RTCIntersectContext embree{};
    const LinearTable* linear = nullptr;
    Entity lamp;
};

/// What a mesh's vertices have at one place of a triangle.
struct Interpolated {
    glm::vec2 uv{0};
    glm::vec2 secondUv{0};
    glm::vec4 color{0};
};

Interpolated interpolated(const Geometry& geometry, const RTCHit& hit) {
    const glm::vec3 weights(1 - hit.u - hit.v, hit.u, hit.v);
    Interpolated at;
    for (int corner = 0; corner < 3; ++corner) {
        const Vertex& vertex = geometry.vertices[geometry.indices[std::size_t{3} * hit.primID + corner]];
        at.uv += vertex.uv * weights[corner];
        at.secondUv += vertex.secondUv * weights[corner];
        at.color += vertex.color * weights[corner];
    }
    return at;
}

float wrapped(float place, Wrap wrap) {
    if (wrap == Wrap::Mirror) {
        return 1 - std::abs(glm::mod(place, 2.0f) - 1);
    }
    return wrap == Wrap::Repeat ? glm::fract(place) : place;
}

glm::vec4 texelOf(const Texture& map, const Interpolated& at, const LinearTable& linear) {
    if (!map.image) {
        return glm::vec4(1);
    }

    const glm::vec2 uv = map.uvTransform * glm::vec3(map.usesSecondUv ? at.secondUv : at.uv, 1);
    const glm::vec4 texel = map.image->at({wrapped(uv.x, map.wrapU), wrapped(uv.y, map.wrapV)});
    const glm::ivec3 bytes(texel * 255.0f + 0.5f);
    return {linear[bytes.r], linear[bytes.g], linear[bytes.b], texel.a};
}

glm::vec4 colorOf(const PbrMaterial& material, const Interpolated& at, const LinearTable& linear) {
    return material.color * at.color * texelOf(material.maps[kColorMap], at, linear);
}

/// Light passes wherever the renderer casts no shadow.
void filterHit(const RTCFilterFunctionNArguments* arguments) {
    const auto& mesh = *static_cast<const BakeMesh*>(arguments->geometryUserPtr);
    const auto& context = *reinterpret_cast<const RayContext*>(arguments->context);
    const PbrMaterial& material = *mesh.material;

    bool passes = mesh.entity == context.lamp;
    if (!passes && material.alphaMode != AlphaMode::Opaque) {
        const Interpolated at =
            interpolated(*mesh.geometry, rtcGetHitFromHitN(arguments->hit, arguments->N, 0));
        passes = colorOf(material, at, *context.linear).a <
                 (material.alphaMode == AlphaMode::Mask ? material.alphaCutoff : kSolidAlpha);
    }
    if (passes) {
        arguments->valid[0] = 0;
    }
}

RTCRay rayOf(const glm::vec3& from, const glm::vec3& way, float metres) {
    return {from.x, from.y, from.z, 0, way.x, way.y, way.z, 0, metres, UINT_MAX, 0, 0};
}

} // namespace

struct Tracer::Embree {
    void add(const BakeMesh& mesh, bool isFiltered) const {
        const Geometry& source = *mesh.geometry;
        const std::unique_ptr<RTCGeometryTy, decltype(&rtcReleaseGeometry)> geometry(
            rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_TRIANGLE), rtcReleaseGeometry);
        auto* points = static_cast<glm::vec3*>(
            rtcSetNewGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                    sizeof(glm::vec3), source.vertices.size()));
        if (points == nullptr) {
            throw std::runtime_error("there is not enough memory for its meshes");
        }

        std::ranges::transform(source.vertices, points, [&](const Vertex& vertex) {
            return glm::vec3(mesh.matrix * glm::vec4(vertex.position, 1));
        });
        rtcSetSharedGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                   source.indices.data(), 0, 3 * sizeof(std::uint32_t),
                                   source.indices.size() / 3);
        if (isFiltered) {
            // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): Embree only hands it back.
            rtcSetGeometryUserData(geometry.get(), const_cast<BakeMesh*>(&mesh));
            rtcSetGeometryIntersectFilterFunction(geometry.get(), filterHit);
            rtcSetGeometryOccludedFilterFunction(geometry.get(), filterHit);
        }
        rtcCommitGeometry(geometry.get());
        rtcAttachGeometry(scene.get(), geometry.get());
    }

    RayContext contextFor(Entity lamp) const {
        RayContext context{.linear = &linear, .lamp = lamp};
        rtcInitIntersectContext(&context.embree);
        return context;
    }

    RTCRayHit intersect(const glm::vec3& from, const glm::vec3& way, float most) const {
        RayContext context = contextFor({});
        RTCRayHit query{rayOf(from, way, most)};
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        rtcIntersect1(scene.get(), &context.embree, &query);
        return query;
    }

    std::span<const BakeMesh> meshes;
    std::stop_token stop;
    std::vector<bool> isMirrored;
    LinearTable linear = linearOfBytes();
    std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device{rtcNewDevice(nullptr), rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene{rtcNewScene(device.get()), rtcReleaseScene};
};

Tracer::Tracer(const BakeInputs& inputs, const std::stop_token& stop)
    : embree_(new Embree{inputs.meshes, stop}) {
    RTCScene scene = embree_->scene.get();
    if (scene == nullptr) {
        throw std::runtime_error("Embree does not run on this processor");
    }

    std::set<Entity> bulbs;
    for (const BakeLight& light : inputs.lights) {
        if (light.lightSource.type == LightType::Point) {
            bulbs.insert(light.entity);
        }
    }
    for (const BakeMesh& mesh : inputs.meshes) {
        embree_->add(mesh, mesh.material->alphaMode != AlphaMode::Opaque || bulbs.contains(mesh.entity));
        embree_->isMirrored.push_back(glm::determinant(mesh.matrix) < 0);
    }

    // Otherwise a ray can slip between two triangles.
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
    rtcSetSceneProgressMonitorFunction(
        scene,
        [](void* token, double /*part*/) { return !static_cast<std::stop_token*>(token)->stop_requested(); },
        &embree_->stop);
    rtcCommitScene(scene);
    if (rtcGetDeviceError(embree_->device.get()) != RTC_ERROR_NONE && !stop.stop_requested()) {
        throw std::runtime_error("Embree could not take in its meshes");
    }
}

Tracer::~Tracer() = default;

std::optional<Tracer::Hit> Tracer::cast(const glm::vec3& from, const glm::vec3& way) const {
    // Every surface mirrors a little, whatever its colour, and none gives back all.
    constexpr float kLeastAlbedo = 0.03f;
    constexpr float kMostAlbedo = 0.95f;

    const RTCRayHit query = embree_->intersect(from, way, std::numeric_limits<float>::infinity());
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) {
        return std::nullopt;
    }

    const BakeMesh& mesh = embree_->meshes[query.hit.geomID];
    const PbrMaterial& material = *mesh.material;
    const Interpolated at = interpolated(*mesh.geometry, query.hit);
    const glm::vec3 normal = glm::normalize(glm::dvec3(query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z));
    const bool facesAway = glm::dot(normal, way) > 0;

    const glm::vec3 color = glm::clamp(glm::vec3(colorOf(material, at, embree_->linear)), 0.0f, 1.0f);
    const bool glows = material.emission != glm::vec3(0);
    return Hit{query.ray.tfar,
               facesAway ? -normal : normal,
               facesAway != embree_->isMirrored[query.hit.geomID],
               material.doubleSided,
               glm::min(glm::mix(color, glm::vec3(1), kLeastAlbedo), kMostAlbedo),
               glows ? glm::max(material.emission, 0.0f) *
                           glm::vec3(texelOf(material.maps[kEmissionMap], at, embree_->linear))
                     : glm::vec3(0),
               &mesh};
}

float Tracer::distanceAlong(const glm::vec3& from, const glm::vec3& way, float most) const {
    return embree_->intersect(from, way, most).ray.tfar;
}

bool Tracer::isBlocked(const glm::vec3& from, const glm::vec3& way, float metres, Entity lamp) const {
    RayContext context = embree_->contextFor(lamp);
    RTCRay ray = rayOf(from, way, std::max(metres, 0.0f));
    rtcOccluded1(embree_->scene.get(), &context.embree, &ray);
    return ray.tfar < 0;
}

bool Tracer::isBlocked(const glm::vec3& from, const glm::vec3& to) const {
    return from != to && isBlocked(from, glm::normalize(to - from), glm::distance(from, to));
}

} // namespace diorama
