#include "engine/world/sharing.h"

namespace diorama {

namespace {

std::uint64_t hashOf(ComponentId component, const Value& fields) {
    return fields.identity() + component;
}

std::uint64_t hashOf(ComponentId component, const ComponentStore::Version& version) {
    return version.stamp << 8 | component;
}

} // namespace

bool Sharing::shareAuthored(Entity entity, ComponentId component, const Value& fields) {
    const auto takes = [&](const Authored& known) {
        return known.fields.identity() == fields.identity() && known.component == component &&
               stores_[component].addShared(entity, known.filled);
    };
    return stores_[component].sharesEqual() && authored_.find(hashOf(component, fields), takes) != nullptr;
}

void Sharing::offerAuthored(Entity entity, ComponentId component, const Value& fields) {
    if (stores_[component].sharesEqual()) {
        authored_.put(hashOf(component, fields), {fields, component, stores_[component].versionOf(entity)});
    }
}

const Dependencies::SharedReads* Sharing::shareOutput(const TransformRun& run) {
    if (!hasSharedInput(run) || stores_[run.transform->outputs.front()].has(run.entity)) {
        return nullptr;
    }

    const ComponentId input = run.transform->inputs.front();
    const ComponentStore::Version version = stores_[input].versionOf(run.entity);
    const Output* found = outputs_.find(hashOf(input, version), [&](const Output& known) {
        return known.transform == run.transform && known.input == version &&
               stores_[run.transform->outputs.front()].addShared(run.entity, known.output);
    });
    return found != nullptr ? &found->reads : nullptr;
}

void Sharing::offerOutput(const TransformRun& run, Dependencies::SharedReads reads) {
    if (hasSharedInput(run)) {
        const ComponentId input = run.transform->inputs.front();
        const ComponentStore::Version version = stores_[input].versionOf(run.entity);
        outputs_.put(hashOf(input, version),
                     {run.transform, version, stores_[run.transform->outputs.front()].versionOf(run.entity),
                      std::move(reads)});
    }
}

bool Sharing::hasSharedInput(const TransformRun& run) const {
    if (!run.transform->isPure) {
        return false;
    }

    const ComponentStore& input = stores_[run.transform->inputs.front()];
    return input.sharesEqual() && input.has(run.entity) && input.isShared(run.entity) &&
           stores_[run.transform->outputs.front()].sharesEqual();
}

} // namespace diorama
