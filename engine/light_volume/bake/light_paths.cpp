#include "engine/light_volume/bake/light_paths.h"

namespace diorama {

namespace {

constexpr int kMostBounces = 32;
constexpr int kLampCells = 24;

/// A probe stops tracing once its noise is this part of its light.
constexpr float kGoodEnough = 0.025f;
constexpr int kPathsInABatch = 64;

/// No wall counts as nearer to a lamp, since the few rays that found so bright a spot would speckle the bake.
constexpr float kNearestToALamp = 0.3f;

/// Of a low-discrepancy sequence, any run of which covers the sphere evenly.
glm::vec3 evenDirection(int number, const glm::vec2& shift) {
    return directionOf(glm::fract(glm::dvec2(shift) + glm::dvec2(0.7548776662466927, 0.5698402909980532) *
                                                          static_cast<double>(number)));
}

/// More often near the normal, as a matt surface sends light.
glm::vec3 scattered(const glm::vec3& normal, Random& random) {
    return glm::normalize(normal * 1.001f + directionOf(random.pair()));
}

} // namespace

AmbientCube& LayeredLight::of(std::uint32_t layer) {
    const auto known = std::ranges::find(layers, layer, &std::pair<std::uint32_t, AmbientCube>::first);
    return (known != layers.end() ? *known : layers.emplace_back(layer, AmbientCube())).second;
}

LightPaths::LightPaths(const BakeInputs& inputs, const Tracer& tracer)
    : inputs_(inputs), tracer_(tracer),
      emitters_(inputs.meshes, tracer), radiances_{inputs.atmosphere.meanLight() * inputs.atmosphere.ambient,
                                                   glm::vec3(1)} {
    for (const BakeLight& light : inputs.lights) {
        radiances_.push_back(light.lightSource.radiance);
    }
    for (const glm::vec3& radiance : radiances_) {
        weights_.push_back(glm::max(radiance, 0.02f));
    }
    fillCells();
}

float LightPaths::luminanceOf(const LayeredLight& light) const {
    float sum = 0;
    for (const auto& [layer, cube] : light.layers) {
        sum += diorama::luminanceOf(cube.mean() * weights_[layer]);
    }
    return sum;
}

LayeredLight LightPaths::gather(const glm::vec3& place, float skyVisibility, std::uint64_t seed) const {
    // Indoors, the first few paths may all miss a window.
    const int least = std::max(inputs_.samples / (skyVisibility > 0.25f ? 8 : 2), kPathsInABatch);
    const glm::vec2 shift = Random(seed, UINT64_MAX).pair();

    LayeredLight light;
    double sum = 0;
    double squares = 0;
    int count = 0;
    while (count < inputs_.samples && (count < least || light.noise > kGoodEnough * sum / count)) {
        for (const int end = count + kPathsInABatch; count < end; ++count) {
            const glm::vec3 way = evenDirection(count, shift);

            Random random(seed, count);

            float luminance = 0;
            const auto add = [&](std::uint32_t layer, const glm::vec3& from, const glm::vec3& arriving) {
                const glm::vec3 along = from * inputs_.grid.axes;
                AmbientCube& cube = light.of(layer);
                for (int axis = 0; axis < 3; ++axis) {
                    cube.faces[axis * 2 + (along[axis] < 0 ? 1 : 0)] += arriving * std::abs(along[axis]);
                }
                luminance += diorama::luminanceOf(arriving * weights_[layer]);
            };
            follow(place, way, random,
                   [&](std::uint32_t layer, const glm::vec3& arriving) { add(layer, way, arriving); });
            if (const SmallEmitters::Sample glow = emitters_.sample(place, random);
                glow.light != glm::vec3(0)) {
                add(kEmissionLayer, glow.direction, glow.light / (4 * glm::pi<float>()));
            }
            sum += luminance;
            squares += double{luminance} * luminance;
        }
        light.noise = static_cast<float>(std::sqrt(std::max(squares - sum * sum / count, 0.0)) / count);
    }

    // Over the sphere, the mean of a face's cosine is a quarter.
    for (auto& [layer, cube] : light.layers) {
        for (glm::vec3& face : cube.faces) {
            face *= 4 / static_cast<float>(count);
        }
    }
    return light;
}

template <class Add>
void LightPaths::follow(glm::vec3 from, glm::vec3 way, Random& random, Add add) const {
    glm::vec3 carried(1);
    for (int bounce = 0; bounce < kMostBounces; ++bounce) {
        const std::optional<Tracer::Hit> hit = tracer_.cast(from, way);
        if (!hit) {
            // A black sky has no pattern to keep.
            const glm::vec3 mean = inputs_.atmosphere.meanLight();
            const glm::vec3 pattern = inputs_.atmosphere.lightFrom(way) / glm::max(mean, 1e-6f);
            add(kSkyLayer,
                carried * glm::mix(glm::vec3(1), pattern, glm::greaterThan(mean, glm::vec3(1e-6f))));
            return;
        }

        if (hit->emission != glm::vec3(0) && (!hit->isBack || hit->isDoubleSided) &&
            !emitters_.contains(hit->mesh)) {
            add(kEmissionLayer, carried * hit->emission);
        }
        from = departureOf(from, way, *hit);
        carried *= hit->albedo;

        const auto addBeam = [&](const Beam& beam) {
            if (arrives(beam, from)) {
                add(kFirstLightLayer + beam.light, carried * beam.strength);
            }
        };
        for (const std::uint32_t sun : suns_) {
            addBeam(beamOf(sun, from, hit->normal));
        }
        addBeam(chooseLamp(from, hit->normal, random));
        const SmallEmitters::Sample glow = emitters_.sample(from, random);
        if (const float facing = glm::dot(glow.direction, hit->normal); facing > 0) {
            add(kEmissionLayer, carried * glow.light * (facing / glm::pi<float>()));
        }

        // A faint path ends by chance, and one that goes on stands in for those that did.
        const float survival = std::min(std::max({carried.r, carried.g, carried.b}) * 1.5f, 1.0f);
        if (random.next() >= survival) {
            return;
        }
        carried /= survival;
        way = scattered(hit->normal, random);
    }
}

glm::vec3 LightPaths::departureOf(const glm::vec3& from, const glm::vec3& way, const Tracer::Hit& hit) {
    // Back along the ray too, which in a corner keeps it on this side of the other wall.
    const glm::vec3 point = from + way * hit.distance;
    const float lift = 5e-4f + 1e-6f * (glm::length(point) + hit.distance);
    return point + hit.normal * lift - way * std::min(lift, hit.distance);
}

float LightPaths::directLight(std::uint32_t layer, const glm::vec3& point, const glm::vec3& normal) const {
    const Beam beam = layer >= kFirstLightLayer ? beamOf(layer - kFirstLightLayer, point, normal) : Beam();
    return arrives(beam, point) ? beam.strength : 0;
}

LightPaths::Beam LightPaths::beamOf(std::uint32_t light, const glm::vec3& point,
                                    const glm::vec3& normal) const {
    const BakeLight& placed = inputs_.lights[light];
    const LightSource& source = placed.lightSource;
    if (source.type == LightType::Directional) {
        return {light, -glm::dot(normal, placed.direction), -placed.direction,
                std::numeric_limits<float>::infinity()};
    }

    // As lights.glsl has it.
    const float metres = std::max(glm::distance(placed.position, point), 1e-4f);
    const glm::vec3 toLight = (placed.position - point) / metres;
    const float part = metres * metres / (source.range * source.range);
    const float fade = std::max(1 - part * part, 0.0f) / std::max(metres, kNearestToALamp);
    const float cone =
        glm::smoothstep(source.edgeCone, source.fullCone, -glm::dot(placed.direction, toLight));
    return {light, fade * fade * cone * glm::dot(normal, toLight), toLight, metres - source.nearPlane()};
}

LightPaths::Beam LightPaths::chooseLamp(const glm::vec3& point, const glm::vec3& normal,
                                        Random& random) const {
    // One lamp stands in for all, and the brighter are chosen more often.
    Beam chosen;
    float chosenWeight = 1;
    float total = 0;
    for (const std::uint32_t lamp : cells_[cellAt(cellOf(point))]) {
        const Beam beam = beamOf(lamp, point, normal);
        const float weight = beam.strength * diorama::luminanceOf(weights_[kFirstLightLayer + lamp]);
        if (weight > 0) {
            total += weight;
            if (random.next() * total < weight) {
                chosen = beam;
                chosenWeight = weight;
            }
        }
    }
    chosen.strength *= total / chosenWeight;
    return chosen;
}

bool LightPaths::arrives(const Beam& beam, const glm::vec3& point) const {
    return beam.strength > 0 &&
           !tracer_.isBlocked(point, beam.toLight, beam.metres, inputs_.lights[beam.light].entity);
}

void LightPaths::fillCells() {
    const Aabb volume = inputs_.grid.bounds();
    cellBounds_ = {volume.min - inputs_.grid.reach(), volume.max + inputs_.grid.reach()};
    cells_.resize(cellAt(glm::ivec3(kLampCells - 1)) + 1);

    for (std::uint32_t light = 0; light < inputs_.lights.size(); ++light) {
        if (inputs_.lights[light].lightSource.type == LightType::Directional) {
            suns_.push_back(light);
            continue;
        }

        const glm::ivec3 first = cellOf(inputs_.lights[light].reach().min);
        const glm::ivec3 last = cellOf(inputs_.lights[light].reach().max);
        for (int z = first.z; z <= last.z; ++z) {
            for (int y = first.y; y <= last.y; ++y) {
                for (int x = first.x; x <= last.x; ++x) {
                    cells_[cellAt({x, y, z})].push_back(light);
                }
            }
        }
    }
}

std::size_t LightPaths::cellAt(const glm::ivec3& cell) {
    return (static_cast<std::size_t>(cell.z) * kLampCells + cell.y) * kLampCells + cell.x;
}

glm::ivec3 LightPaths::cellOf(const glm::vec3& point) const {
    // The outermost cells go on for ever.
    return glm::clamp((point - cellBounds_.min) / cellBounds_.size() * float{kLampCells}, 0.0f,
                      kLampCells - 1.0f);
}

} // namespace diorama
