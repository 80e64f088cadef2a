#include "engine/animation/skinning.h"

namespace diorama {

Skinning::Skinning(World& world, bool onCpu)
    : world_(world), animation_(*world.system<Animation>()), meshes_(*world.system<Meshes>()),
      marker_(world.schema().idOf<SkinnedByCpu>()), onCpu_(onCpu) {}

void Skinning::step() {
    animation_.forEachCharacter([this](Entity entity, Character& character) {
        if (isMine(entity)) {
            fillPalette(character.model->skeleton, character.posture.joints, character.posture.palette);
            prepare(character);
        }
    });

    for (const Entity entity : animation_.animated()) {
        if (isMine(entity)) {
            meshes_.setPosture(entity, &animation_.characterOf(entity)->posture);
        }
    }
}

void GpuSkinning::prepare(Character& character) const {
    character.posture.vertices.clear();
}

void CpuSkinning::prepare(Character& character) const {
    Posture& posture = character.posture;
    const std::vector<Part>& parts = character.model->parts;
    posture.vertices.resize(parts.size());

    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i].deformation) {
            deform(*parts[i].deformation, posture.palette, posture.weights, posture.vertices[i]);
        }
    }
}

} // namespace diorama
