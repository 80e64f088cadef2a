#include "engine/animation/skinning.h"

namespace diorama {

Skinning::Skinning(World& world, bool onCpu)
    : world_(world), animation_(*world.system<Animation>()), meshes_(*world.system<Meshes>()),
      marker_(world.schema().idOf<SkinnedByCpu>()), onCpu_(onCpu) {}

void Skinning::step() {
    animation_.forEachCharacter([this](Entity entity, Character& character) {
        if (isMine(entity)) {
            fillPalette(character.model->skeleton, character.modelPose.joints, character.modelPose.palette);
            prepare(character);
        }
    });

    for (const Entity entity : animation_.animated()) {
        if (isMine(entity)) {
            meshes_.setModelPose(entity, &animation_.characterOf(entity)->modelPose);
        }
    }
}

void GpuSkinning::prepare(Character& character) const {
    character.modelPose.vertices.clear();
}

void CpuSkinning::prepare(Character& character) const {
    ModelPose& modelPose = character.modelPose;
    const std::vector<Part>& parts = character.model->parts;
    modelPose.vertices.resize(parts.size());

    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i].deformation) {
            deform(*parts[i].deformation, modelPose.palette, modelPose.weights, modelPose.vertices[i]);
        }
    }
}

} // namespace diorama
