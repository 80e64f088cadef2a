#include "engine/animation/character.h"

namespace diorama {
namespace {

/// A looping clip's very end stays as it is, so that it can be shown.
float timeIn(const Clip& clip, const Animator& clock) {
    const bool wraps = clock.loop && clip.duration > 0 && (clock.time < 0 || clock.time > clip.duration);
    const float time =
        wraps ? clock.time - std::floor(clock.time / clip.duration) * clip.duration : clock.time;
    return std::isfinite(time) ? std::clamp(time, 0.0f, clip.duration) : 0;
}

/// Returns whether it has just come to its end.
bool runOn(const Clip* clip, Animator& clock, float seconds) {
    if (clip == nullptr || clock.speed * seconds == 0) {
        return false;
    }

    const float before = clock.time;
    clock.time += clock.speed * seconds;
    clock.time = timeIn(*clip, clock);
    return !clock.loop && clock.time != before && clock.time == (clock.speed > 0 ? clip->duration : 0);
}

void mixIn(ScratchPose& scratch, const Clip* clip, const Animator& clock, float weight,
           JointRange joints = {}) {
    if (clip != nullptr && weight > 0) {
        scratch.sample(*clip, timeIn(*clip, clock));
        scratch.blend(weight, joints);
    }
}

Layer& layerAt(const ListOf<Layer>& layers, std::size_t index) {
    return *static_cast<Layer*>(layers.items[index]->data());
}

} // namespace

bool Character::advance(float seconds) {
    if (binding == nullptr) {
        return false;
    }

    for (Fade& fade : fades) {
        runOn(fade.clip.get(), fade.clock, seconds);
        fade.elapsed += seconds;
    }

    // Once a clip has fully taken over, nothing before it shows.
    fades.erase(fades.begin(), std::find_if(fades.rbegin(), fades.rend(), [](const Fade& fade) {
                                   return fade.elapsed >= fade.seconds;
                               }).base());

    for (std::size_t i = 0; i < binding->layers.size(); ++i) {
        runOn(binding->layers[i].clip.get(), layerAt(*layers, i), layers->items[i]->enabled ? seconds : 0);
    }
    return runOn(binding->clip.get(), *animator, seconds);
}

void Character::pose(ScratchPose& scratch) {
    scratch.begin(model->skeleton);

    if (binding != nullptr) {
        float takenOver = 1;
        for (const Fade& fade : fades) {
            mixIn(scratch, fade.clip.get(), fade.clock, takenOver * animator->weight);
            takenOver = fade.elapsed / fade.seconds;
        }
        mixIn(scratch, binding->clip.get(), *animator, takenOver * animator->weight);

        for (std::size_t i = 0; i < binding->layers.size(); ++i) {
            const Layer& layer = layerAt(*layers, i);
            mixIn(scratch, binding->layers[i].clip.get(), layer, layers->items[i]->enabled ? layer.weight : 0,
                  binding->layers[i].joints);
        }
    }

    for (const IkGoal& goal : goals) {
        solve(goal, scratch);
    }
    scratch.commit(modelPose);
}

} // namespace diorama
