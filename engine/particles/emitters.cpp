#include "engine/particles/emitters.h"

#include "assets/digest_of_bytes.h"
#include "engine/spatial/placements.h"

namespace diorama {

namespace {

/// By then it has as many particles as it will ever have.
double settlingTime(const Particles& settings) {
    return settings.life * (1 + settings.variation);
}

double previewTime(const Particles& settings) {
    if (settings.rate == 0 && !settings.bursts.empty()) {
        return settings.bursts.front().time + settings.life * 0.3;
    }
    return settings.duration && !settings.loop ? std::min<double>(*settings.duration, settlingTime(settings))
                                               : settlingTime(settings);
}

} // namespace

Emitters::Emitters(World& world)
    : world_(world), settingsRelay_(world, world.schema().idOf<Particles>(),
                                    {.live = [this](Entity entity) { live_.put(entity, {}); },
                                     .notLive = [this](Entity entity) { pause(entity); },
                                     .removed = [this](Entity entity) { emitters_.remove(entity); }}),
      effectRelay_(world, world.schema().idOf<LoadedEffect>(),
                   {.added = [this](Entity entity) { takeEffect(entity); },
                    .changed = [this](Entity entity) { takeEffect(entity); },
                    .removed = [this](Entity entity) { emitters_.remove(entity); }}) {}

void Emitters::takeEffect(Entity entity) {
    if (!emitters_.contains(entity)) {
        emitters_.put(entity, Emitter(digestOfBytes(world_.id(entity))));
    }

    Emitter& emitter = *find(entity);
    emitter.setEffect(world_.get<LoadedEffect>(entity)->effect);
    if (!world_.services().plays) {
        emitter.restart();
    }
}

void Emitters::pause(Entity entity) {
    live_.remove(entity);
    if (Emitter* emitter = find(entity)) {
        emitter->forgetPlace();
    }
}

Emitter* Emitters::find(Entity entity) {
    return emitters_.find(entity);
}

void Emitters::step() {
    for (const Entity entity : live()) {
        if (Emitter* emitter = find(entity)) {
            const Particles& settings = emitter->effect()->settings;
            const double early = settings.prewarm && !emitter->hasBegun() ? settlingTime(settings) : 0;
            emitter->advance(early + world_.frameSeconds(), worldMatrixOf(world_, entity));
        }
    }
}

void Emitters::preview(Entity entity, double seconds) {
    if (Emitter* emitter = find(entity)) {
        if (emitter->hasEnded()) {
            emitter->restart();
        }
        emitter->advance(seconds, worldMatrixOf(world_, entity));
    }
}

void Emitters::refresh() {
    if (world_.services().plays) {
        return;
    }

    for (const Entity entity : live()) {
        Emitter* emitter = find(entity);
        if (const glm::mat4 matrix = worldMatrixOf(world_, entity);
            emitter != nullptr && (!emitter->hasBegun() || emitter->matrix() != matrix)) {
            emitter->restart();
            emitter->advance(previewTime(emitter->effect()->settings), matrix);
        }
    }
}

void Emitters::keepStates(KeptStates& out) {
    for (const Entity entity : live()) {
        if (const Emitter* emitter = find(entity)) {
            out.push_back({entity, {std::make_shared<Emitter>(*emitter), emitter->bytes()}});
        }
    }
}

void Emitters::showStates(const KeptStates& states) {
    for (const auto& [entity, state] : states) {
        if (Emitter* emitter = find(entity)) {
            *emitter = *static_cast<const Emitter*>(state.data.get());
        }
    }
}

void Emitters::report(Entity entity, std::vector<Member>& out) {
    if (const Emitter* emitter = find(entity)) {
        out.push_back({"particles", live_.contains(entity) ? static_cast<int>(emitter->count()) : 0});
    }
}

} // namespace diorama
