#include "serialization/gltf/gltf_export.h"

#include "assets/asset_cache.h"
#include "assets/gltf/glb_writer.h"
#include "assets/model_pose.h"
#include "engine/spatial/placements.h"
#include "serialization/atomic_file.h"
#include "serialization/gltf/model_nodes.h"

namespace diorama {
namespace {

class SceneExporter {
public:
    explicit SceneExporter(const World& world) : world_(world) {}

    /// Its parent must have been added.
    void add(Entity entity, bool withContent) {
        ExportedEntity exported;
        for (const auto& system : world_.systems()) {
            system->addToExport(entity, exported);
        }

        Added& added = added_[entity] = {model_.add(nodeOf(entity, exported))};
        if (!withContent) {
            return;
        }

        model_.nodes[added.node].light = exported.light;
        model_.nodes[added.node].camera = exported.camera;
        if (exported.model != nullptr) {
            added.model = exported.model;
            added.modelNodes = addModelNodes(exported, added.node, model_);
            for (const std::shared_ptr<const Clip>& clip : exported.clips) {
                addClipTracks(*clip, *exported.model, added.modelNodes, clipNamed(clip->name));
            }
        }
    }

    const RawModel& model() const { return model_; }

private:
    struct Added {
        int node = -1;
        const Model* model = nullptr;
        ModelNodes modelNodes;
    };

    RawNode nodeOf(Entity entity, const ExportedEntity& exported) const {
        const Entity above = world_.parent(entity);
        if (!above) {
            return {world_.name(entity), -1, exported.pose};
        }

        const Added& parent = added_.at(above);
        if (exported.joint < 0) {
            return {world_.name(entity), parent.node, exported.pose};
        }

        if (const int joint = parent.model != nullptr ? parent.modelNodes.ofJoints[exported.joint] : -1;
            joint >= 0) {
            const glm::mat4 unscaling = unscalingOf(parent.model->nodes[exported.joint]);
            return {world_.name(entity), joint, Trs::fromMatrix(unscaling * exported.pose.matrix())};
        }

        // Without the model, it stays where the joint has it now.
        return {world_.name(entity), parent.node,
                Trs::fromMatrix(glm::inverse(worldMatrixOf(world_, above)) * worldMatrixOf(world_, entity))};
    }

    /// All entities' clips of one name play together.
    RawClip& clipNamed(const std::string& name) {
        const auto [known, isNew] = clips_.try_emplace(name, model_.clips.size());
        if (isNew) {
            model_.clips.push_back({name});
        }
        return model_.clips[known->second];
    }

    const World& world_;
    RawModel model_{.isExport = true};
    std::map<Entity, Added> added_;
    std::map<std::string, std::size_t> clips_;
};

std::set<Entity> ancestorsOf(const World& world, std::span<const Entity> entities) {
    std::set<Entity> ancestors;
    for (const Entity entity : entities) {
        Entity above = world.activeInHierarchy(entity) ? world.parent(entity) : Entity();
        while (above && ancestors.insert(above).second) {
            above = world.parent(above);
        }
    }
    return ancestors;
}

bool isMadeFrom(const World& world, const fs::path& file) {
    return std::ranges::any_of(world.assets().files(), [&](const fs::path& used) {
        std::error_code error;
        return fs::equivalent(used, file, error);
    });
}

} // namespace

Result<void> exportGltf(const World& world, const fs::path& file, std::span<const Entity> selection) {
    if (isMadeFrom(world, file)) {
        return failure("the scene itself uses '{}'; choose another name", file.string());
    }

    const std::set<Entity> selected(selection.begin(), selection.end());
    const std::set<Entity> ancestors = ancestorsOf(world, selection);
    SceneExporter exporter(world);

    const auto addTree = [&](Entity root) {
        for (Entity entity = root; entity;) {
            if (world.activeInHierarchy(entity)) {
                exporter.add(entity, true);
                entity = world.next(entity, root);
            } else {
                entity = world.nextSkippingChildren(entity, root);
            }
        }
    };

    for (Entity entity = world.firstChild({}); entity;) {
        if (selection.empty() || selected.contains(entity)) {
            addTree(entity);
        } else if (ancestors.contains(entity)) {
            exporter.add(entity, false);
            entity = world.next(entity);
            continue;
        }
        entity = world.nextSkippingChildren(entity, {});
    }

    if (exporter.model().nodes.empty()) {
        return failure("there is no active entity to export");
    }
    return encodeGlb(exporter.model()).and_then([&](const std::string& bytes) {
        return writeAtomically(file, bytes);
    });
}

} // namespace diorama
